// What every page shares: the timeline, legend, tooltips, keys and a learner's wrong cells.

const data = JSON.parse(byId("data").textContent);
const { rows, columns, attempt } = data;
const page = {
  rows, columns, extra: data.extra, panel: byId("panel"),
  params: data.params.map(BigInt),
  grids: data.grids.map(bigIntegers),
  answer: data.answer && bigIntegers(data.answer),
  name: cell => `row ${Math.floor(cell / columns) + 1}, column ${cell % columns + 1}`,
  say(text) { byId("status").textContent = text; board.draw(); },
  goTo,
};
const view = makeView(page);

const WRONG = { shape: "corner", colour: "#c2007a", label: "the program's value here is wrong" };
const CURSOR = { shape: "box", colour: "#000", dashed: true, least: 10 };
const printed = attempt?.cells?.split(" ");
const isWrong = cell => printed && page.answer && printed[cell] !== String(page.answer[cell]);
const wrong = printed ? [...page.grids[0].keys()].filter(isWrong) : [];
const wrongSet = new Set(wrong);
let step = 0, cursor = null, timer = null;

const board = new Board(rows, columns, {
  ...view,
  colour: cell => board.size < 8 && wrongSet.has(cell) ? [194, 0, 122] : view.colour(cell),
  marks: () => [
    ...view.marks(),
    board.size < 8 ? [{ ...WRONG, least: 14 }, wrong.slice(0, 200)] : [WRONG, wrong],
    [CURSOR, cursor === null ? [] : [cursor]],
  ],
});

function describe(cell) {
  const mistake = wrongSet.has(cell)
    ? `. The answer is ${page.answer[cell]}; the program printed ${printed[cell] ?? "nothing"}` : "";
  return `${page.name(cell)}: ${view.describe(cell)}${mistake}`;
}

function goTo(wanted) {
  byId("slider").value = step = clamp(wanted, 0, view.steps - 1);
  const { text, cell } = view.show(step);
  if (cell !== undefined) board.reveal(cell);
  if (cursor !== null) byId("cell").textContent = describe(cursor);
  byId("tooltip").hidden = true;
  page.say(text);
}

function play(on) {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = on ? "Pause" : "Play";
  if (!on) return;
  if (step === view.steps - 1) goTo(0);
  const stride = Math.ceil(view.steps / 600);
  timer = setInterval(() => {
    goTo(step + stride);
    if (step === view.steps - 1) play(false);
  }, clamp(20000 / view.steps, 50, 700));
}

function point(cell) {
  cursor = cell;
  byId("cell").textContent = describe(cell);
  board.reveal(cell);
  board.draw();
}

function choose(cell) {
  play(false);
  view.choose?.(cell);
  point(cell);
}

function moveCursor(down, right) {
  if (cursor === null) return point(0);
  const row = clamp(Math.floor(cursor / columns) + down, 0, rows - 1);
  point(row * columns + clamp(cursor % columns + right, 0, columns - 1));
}

const stopAt = wanted => () => { play(false); goTo(wanted()); };
const actions = {
  first: stopAt(() => 0),
  back: stopAt(() => step - 1),
  next: stopAt(() => step + 1),
  last: stopAt(() => view.steps),
  play: () => play(timer === null),
  in: () => board.resize(board.size * 1.6),
  out: () => board.resize(board.size / 1.6),
  fit: () => board.fit(),
};
const pageKeys = {
  Home: actions.first, End: actions.last, ArrowLeft: actions.back, ArrowRight: actions.next,
  ",": actions.back, ".": actions.next, " ": actions.play,
  "+": actions.in, "=": actions.in, "-": actions.out, 0: actions.fit,
};
const boardKeys = {
  ArrowUp: () => moveCursor(-1, 0), ArrowDown: () => moveCursor(1, 0),
  ArrowLeft: () => moveCursor(0, -1), ArrowRight: () => moveCursor(0, 1),
  Enter: () => choose(cursor ?? 0),
};

for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
byId("slider").max = view.steps - 1;
byId("slider").oninput = stopAt(() => Number(byId("slider").value));
byId("goto").onkeydown = ({ key, target }) => {
  const [row, column] = (target.value.match(/\d+/g) ?? []).map(Number);
  const inside = row >= 1 && row <= rows && column >= 1 && column <= columns;
  target.setCustomValidity(inside || key !== "Enter" ? "" : `From 1,1 to ${rows},${columns}`);
  if (key !== "Enter" || !target.reportValidity()) return;
  if (board.size < 20) board.resize(56);
  choose((row - 1) * columns + column - 1);
};
document.onkeydown = event => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.matches("input:not([type=range])") || (key === " " && target.matches("button"))) return;
  const action = (target === board.box && boardKeys[key]) || pageKeys[key];
  if (action) event.preventDefault(), action();
};
board.canvas.onclick = event => {
  const cell = board.cellAt(event);
  if (cell !== null) choose(cell);
};
board.canvas.onpointermove = event => {
  const cell = board.cellAt(event), tip = byId("tooltip");
  tip.hidden = cell === null || event.pointerType === "touch";
  if (tip.hidden) return;
  Object.assign(tip, { textContent: describe(cell), style: "left: 0" });
  tip.style.left = `${Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 4)}px`;
  tip.style.top = `${Math.min(event.clientY + 18, innerHeight - tip.offsetHeight)}px`;
};
board.canvas.onpointerleave = () => { byId("tooltip").hidden = true; };
board.canvas.onwheel = event => {
  if (!event.ctrlKey) return;
  event.preventDefault();
  board.resize(board.size * (event.deltaY < 0 ? 1.15 : 1 / 1.15));
};
onresize = () => board.draw();

for (const entry of [...view.legend, ...(wrong.length ? [WRONG] : [])]) {
  const swatch = Object.assign(element("canvas"), { width: 48, height: 48 });
  const context = swatch.getContext("2d");
  if (entry.shape) drawMark(context, entry, 0, 0, 48, 48);
  for (let x = 0; entry.fill && x < 48; x++) {
    context.fillStyle = `rgb(${entry.fill[Math.floor(x / 48 * entry.fill.length)].join(" ")})`;
    context.fillRect(x, 0, 1, 48);
  }
  byId("legend").append(element("li", swatch, entry.label));
}
if (attempt) {
  byId("attempt").hidden = false;
  for (const id of ["verdict", "hint", "expected", "got"]) byId(id).textContent = attempt[id] ?? "";
}
board.fit();
goTo(view.start);
if (wrong.length) point(wrong[0]);
