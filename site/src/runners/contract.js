// What the judge needs from the runner of one language. A runner reports facts: the verdicts and
// all the words about them come from the Python package.

/**
 * @typedef {object} Runner
 * @property {(onProgress: (share: number) => void) => Promise<void>} load Fetch the language's
 *   tools, telling how far that has come from 0 to 1. A second call costs nothing.
 * @property {(seconds: number) => Promise<number>} slowdown Measure, for at least so long, how many
 *   times slower than a usual judge this browser now runs the language.
 * @property {number} overlap How many more runs can go on beside one.
 * @property {(source: Source) => Promise<Built>} build
 * @property {() => void} stop End the build or run in progress, whose promise then rejects.
 */

/**
 * @typedef {object} Source
 * @property {string} name The file's name, which messages and stack traces must use.
 * @property {string} text
 * @property {number} megabytes The memory limit.
 * @property {boolean} checked Whether to stop at a bad index or an overflow, and report its line.
 * @property {boolean} includesAll Whether bits/stdc++.h comes before a C++ source.
 * @property {string} standard The flag of an older C++, or an empty text.
 */

/**
 * @typedef {object} Built
 * @property {string} messages What the compiler printed.
 * @property {((request: RunRequest) => Promise<RunResult>) | null} run Null after a compile error.
 * @property {boolean} [hasQuads] Whether it counts in long double, which a browser emulates.
 */

/**
 * @typedef {object} RunRequest
 * @property {Uint8Array} input
 * @property {number} seconds
 * @property {number} megabytes
 * @property {number} outputBytes The limit on the output.
 * @property {string} [inputFile] If set, it holds the input and standard input is empty.
 * @property {string} [outputFile] If set, the output is taken from it.
 * @property {string[]} [words] A checker's arguments.
 * @property {Record<string, Uint8Array>} [files] A checker's files.
 * @property {string} [variable] An environment variable for a C++ program, as NAME=VALUE.
 */

/**
 * @typedef {object} RunResult
 * @property {number} code The exit code, or minus the signal that Linux would have sent.
 * @property {number} seconds More than the limit if the program was stopped for its time.
 * @property {number} megabytes
 * @property {Uint8Array | null} output Null if the program did not write its output file.
 * @property {Uint8Array} stderr
 * @property {boolean} overflowed Whether the output passed its limit.
 * @property {string[]} files The names of the files that the program created.
 * @property {Obstacle} [obstacle] Set if the browser, not the program, made the run fail.
 * @property {number} [doubt] A line at which a number has passed 32 bits, where Linux has 64.
 * @property {{ fault: string, lines: number[] }} [trap] A checked build's crash: the name of a Fault
 *   from judging/crashes.py if the runner knows it, and the lines of its calls.
 */

/**
 * Something that a real judge allows but a browser cannot do. The pupil gets no verdict for it.
 * @typedef {object} Obstacle
 * @property {string} lack A Lack from judging/protocol.py.
 * @property {number | null} [line]
 * @property {string} [name] What the browser lacks, as the program calls it.
 */

export {};
