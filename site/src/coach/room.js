// The top of the coach's page: the address for the pupils, and who has handed in what.

import { fill, h, table } from "../dom.js";
import { _, LANGUAGE } from "../words.js";

/** @import { HandIn, State } from "./server.js" */

/** @param {State["addresses"]} addresses */
export function addressNodes([first, ...others]) {
  /** @param {State["addresses"][0]} address */
  const shown = ({ url, picture }) =>
    h(
      "div",
      { className: "address" },
      h("img", { src: picture, alt: _("QR code") }),
      h("b", {}, url.replace(/\/$/, "")),
    );
  const advice = _(
    "If pupils cannot open it, check that they are on the same network, and allow Python in this computer's firewall.",
  );
  return [
    h("h1", {}, _("Pupils open this address")),
    shown(first),
    h(
      "details",
      {},
      h("summary", {}, _("It does not open?")),
      h("p", {}, advice),
      ...others.map(shown),
    ),
  ];
}

/**
 * Show each pupil's last hand-in.
 * @param {HTMLElement} element
 * @param {State} state
 */
export function showHandIns(element, { handIns, folder, settings }) {
  /** @type {Map<string, HandIn & { count: number }>} */
  const latest = new Map();
  for (const one of handIns) {
    const key = one.device ?? one.file;
    latest.set(key, { ...one, count: (latest.get(key)?.count ?? 0) + 1 });
  }
  const all = [...latest.values()];
  const rows = all.map(({ file, pupil, device = "", arrived, problems = [], count }) => {
    const hasNamesake = all.filter((other) => other.pupil === pupil).length > 1;
    const time =
      arrived &&
      new Date(arrived).toLocaleString(LANGUAGE, { dateStyle: "medium", timeStyle: "short" });
    const isLate = arrived && settings.deadline && new Date(arrived) > new Date(settings.deadline);
    return [
      settings.pupils[device] ??
        (pupil ? pupil + (hasNamesake ? ` (${device.slice(0, 6)})` : "") : file),
      pupil ? problems.join(", ") : _("The file cannot be read."),
      h("span", {}, time, " ", isLate && h("span", { className: "badge bad" }, _("late"))),
      String(count),
    ];
  });
  const headings = [_("Pupil"), _("Problems"), _("Last hand-in"), _("Hand-ins")];
  fill(
    element,
    h("h2", {}, _("Handed in: {count}", { count: rows.length })),
    rows.length > 0 && table(headings, rows),
    h(
      "p",
      { className: "muted small" },
      _("Each hand-in is kept as a file in {folder}", { folder }),
    ),
  );
}
