// Shows one of the package's replay pages over the site.

import { button, download, h } from "./dom.js";
import { _ } from "./words.js";

const SECOND_TAP_MS = 400; // the end of a double tap must not press a control of the replay

/** @param {string} page The whole HTML of a replay page. */
export function showReplay(page) {
  if (document.querySelector("dialog[open]")) return;
  const src = URL.createObjectURL(new Blob([page], { type: "text/html" }));
  const title = _("Replay step by step");
  const dialog = h("dialog", { ariaLabel: title });
  const close = () => dialog.close();
  const bar = h(
    "div",
    { className: "row" },
    h("span", { className: "grow" }),
    button(_("Download"), () => download("replay.html", page)),
    button(_("Close"), close, "primary"),
  );
  const frame = h("iframe", { src, title, inert: true });
  setTimeout(() => frame.toggleAttribute("inert", false), SECOND_TAP_MS);
  // Keys that are pressed inside the frame do not reach the dialog.
  frame.onload = () =>
    frame.contentWindow?.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  dialog.append(bar, frame);
  // With an entry of its own in the history, Back closes the dialog and stays on the problem.
  history.pushState(src, "");
  addEventListener("popstate", close);
  dialog.onclose = () => {
    removeEventListener("popstate", close);
    dialog.remove();
    URL.revokeObjectURL(src);
    if (history.state === src) history.back();
  };
  document.body.append(dialog);
  dialog.showModal();
}
