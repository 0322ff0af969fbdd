// Starts the page by connecting the problem's view to the parts that every page shares.

import { addressOf, readAddress } from "page/address";
import { AddressBar } from "page/address-bar";
import { showAttempt, WRONG, WrongCells } from "page/attempt";
import { bindControls } from "page/controls";
import { DATA } from "page/data";
import { byId, scrollTo } from "page/dom";
import { bindFields } from "page/fields";
import { showLegend } from "page/legend";
import { FIT, Lens } from "page/lens";
import { CURSOR } from "page/marks";
import { bindPointer } from "page/pointer";
import { makeRender } from "page/render";
import { Replay } from "page/replay";
import { bindSlider } from "page/slider";
import { _, cellName } from "page/words";
import { makeView } from "problem/view";

const { attempt, chosen, isConcealed, ...given } = DATA;
const START = "#start";
const opensAtStart = isConcealed || location.hash === START;
const board = byId("board");
const wrong = new WrongCells(given.answer, attempt);
const addressBar = new AddressBar();
const view = makeView({
  ...given,
  name: cellName,
  goTo: (step) => {
    replay.goTo(step);
    scrollTo("board");
  },
  lookAt,
});
const shape = { rows: given.rows, columns: given.columns, digits: view.digits };

/** @type {Replay} */
export const replay = new Replay(
  shape,
  view,
  [[WRONG, wrong.cells]],
  makeRender(wrong, addressBar),
);

/** @param {number} cell */
function lookAt(cell) {
  replay.lookAt(cell);
  scrollTo("cell", "board");
}

function boardSize() {
  return { width: board.clientWidth, height: board.clientHeight };
}

function firstCamera() {
  const whole = new Lens(shape, boardSize(), FIT);
  // A very thin grid is unreadable as a whole, so the page opens zoomed in on its first cells.
  return whole.isStretched ? { ...whole.legible().camera, row: 0, column: 0 } : whole.camera;
}

/** @param {string} hash */
function openAddress(hash) {
  const { link, complaint } = readAddress(hash, replay);
  const { choice, cursor } = link ?? {
    choice: { step: opensAtStart ? 0n : view.start, cells: [] },
    cursor: null,
  };
  // The texts come first, because the grid gets the space that they leave.
  replay.open(choice, undefined, { cursor, inputErrors: { address: complaint } });
  const place = { canvas: boardSize(), camera: link?.camera ?? firstCamera() };
  const motion = !link?.camera && replay.picked !== undefined ? "jump" : "follow";
  replay.update(place, link?.isAway ? undefined : motion);
  if (!link && !opensAtStart && wrong.cells.length) replay.lookAt(wrong.cells[0]);
  else if (!link) for (const cell of chosen) replay.choose(cell, "jump");
  replay.update({ inputErrors: { address: complaint } });
  replay.updateKeepingCell({ canvas: boardSize() });
  addressBar.start(addressOf(replay));
}

byId("answer").textContent = attempt
  ? _("As it should be: {answer}", { answer: view.answer })
  : view.answer;
document.body.classList.toggle("concealing", opensAtStart);
byId("reveal").onclick = () => document.body.classList.remove("concealing");
showLegend([...view.legend, ...(wrong.cells.length ? [WRONG] : []), CURSOR]);
if (attempt) showAttempt(attempt, wrong, () => lookAt(wrong.after(replay.picked)));
bindControls(replay);
bindFields(replay);
bindSlider(replay);
bindPointer(replay);
openAddress(location.hash);

new ResizeObserver(() => replay.updateKeepingCell({ canvas: boardSize() })).observe(board);

window.onhashchange = ({ newURL }) => openAddress(new URL(newURL).hash);
// The reader may be leaving for the address bar, so the screen and the address must agree.
window.onblur = () => {
  replay.update({ playing: false });
  addressBar.flush();
};
