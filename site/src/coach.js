// The coach's page. With the coach's server it also shows the pupils' address and their hand-ins.

import { MarkingPane } from "./coach/marking-pane.js";
import { addressNodes, showHandIns } from "./coach/room.js";
import * as server from "./coach/server.js";
import { fill, h } from "./dom.js";
import { CAN_JUDGE } from "./judge-client.js";
import { _, LANGUAGE, LANGUAGE_NAMES, TEXTS } from "./words.js";

const POLL_MS = 2000;

const address = h("section");
const handIns = h("section", { className: "hand-ins" });
const warning = h("p", { className: "notice bad", role: "alert" });
const pane = new MarkingPane(async () => {
  if (server.KEY) await server.saveSettings(pane.marker.settings);
});

let lastSeen = "";

/** Show what the server has now, and fetch the new hand-ins. Return whether there were any. */
async function poll() {
  const state = await server.state();
  const { marker } = pane;
  if (!lastSeen) {
    fill(address, ...addressNodes(state.addresses));
    await marker.restore(state.folder);
    marker.choices.deadline = state.settings.deadline;
    Object.assign(marker.choices.pupils, state.settings.pupils);
  }
  if (lastSeen !== JSON.stringify(state)) showHandIns(handIns, state);
  lastSeen = JSON.stringify(state);
  const folder = state.folder.replace(/.*[\\/]/, "");
  const known = new Map(marker.handIns);
  const paths = state.handIns.map(({ file }) => `${folder}/${file}`);
  if (paths.length === known.size && paths.every((path) => known.has(path))) return false;
  /** @type {import("./coach/marker.js").Files} */
  const files = [];
  for (const [at, path] of paths.entries()) {
    files.push([path, known.get(path) ?? (await server.handInBytes(state.handIns[at].file))]);
  }
  marker.handIns = files;
  return true;
}

async function follow() {
  for (let isStale = true; ; await new Promise((wake) => setTimeout(wake, POLL_MS))) {
    try {
      if (server.KEY) isStale = (await poll()) || isStale;
      warning.textContent = "";
    } catch {
      warning.textContent = _(
        "The server does not answer this page. Start `gridwork serve`, and use the page that it opens.",
      );
    }
    if (isStale && pane.isIdle && CAN_JUDGE) {
      isStale = false;
      pane.refresh();
    }
  }
}

const languageLinks = Object.entries(LANGUAGE_NAMES)
  .filter(([lang]) => lang !== LANGUAGE)
  .map(([lang, name]) => h("a", { href: `?lang=${lang}${location.hash}`, lang }, name));
const logo = h("a", { href: "./", className: "logo" }, "gridwork");
const header = h("header", {}, logo, h("nav", {}, _("The coach's page")), ...languageLinks);
const tooOld = h("p", { className: "notice" }, _("This browser is too old to mark programs."));

document.documentElement.lang = LANGUAGE;
document.title = `${_("The coach's page")} · gridwork`;
if (location.protocol !== "file:") {
  const parts = [warning, address, handIns, CAN_JUDGE ? pane.element : tooOld];
  document.body.replaceChildren(header, h("main", { className: "coach" }, ...parts));
  addEventListener("hashchange", () => location.reload()); // a new server has a new key
  if (!server.KEY) await pane.marker.restore(TEXTS.problems.map(({ name }) => name).join());
  follow();
}
