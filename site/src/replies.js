// The data that the judge's worker sends to the page. python/service.py makes it.

/**
 * @typedef {object} Reply Each request fills only some of these.
 * @property {Report} [report]
 * @property {{ answer: string[], lines: string[] }} [explanation]
 * @property {string} [page] A whole replay page.
 * @property {string[]} [notes] Remarks on how the pupil's input was read.
 * @property {number} [slowdown] The number by which the program's times were divided.
 * @property {string} [text] A file's bytes as text.
 * @property {string} [fault] How the problem's own checker has failed.
 * @property {string} [error] Why the pupil's input was refused.
 * @property {import("./runners/contract.js").Obstacle} [obstacle]
 * @property {string} [failure] The judge itself could not be loaded or has crashed.
 * @property {boolean} [isStopped]
 */

/** @typedef {{ stage?: string, done?: number, total?: number, report?: Report }} News */

/**
 * @typedef {object} Report The `View` of reports/view.py.
 * @property {string} verdict
 * @property {string} verdict_name The verdict in words.
 * @property {string} summary
 * @property {number | null} score
 * @property {[string, boolean][]} groups Each line, and whether the group has passed.
 * @property {string} compiler_output
 * @property {Case[]} cases
 * @property {Case | null} main
 * @property {Finding[]} findings
 * @property {string[]} notes
 * @property {number[]} marked_lines
 */

/**
 * @typedef {object} Finding
 * @property {string} kind
 * @property {string} label
 * @property {string} text
 * @property {number | null} line
 * @property {string} fix The lines that a repair removes and adds. It is shown only on request.
 * @property {number | null} hint The number of the hint that helps.
 * @property {string | null} example The input that shows a second bug.
 */

/**
 * @typedef {object} Case One run that is shown in full.
 * @property {string} title
 * @property {string} verdict
 * @property {number} seconds
 * @property {[string, boolean][][][]} texts The input, the answer and the output, as lines of
 *   tokens. Each token comes with whether it differs from the other side.
 * @property {string | null} trial Its input, or null if it is too long to edit.
 * @property {string} stderr
 * @property {string} why
 * @property {boolean} has_answer
 * @property {boolean} has_checker Whether other outputs than the answer may be right too.
 */

export {};
