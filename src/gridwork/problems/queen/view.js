// Queen's view: the numbered cells in ascending order, joined move by move.

function makeView(page) {
  const [numbers] = page.grids, { route, faults, reasons } = page.extra;
  const [badMoves, repeats] = [page.extra.bad_moves, page.extra.repeats].map(list => new Set(list));
  const SQUARES = [[255, 255, 255], [226, 229, 233]], AHEAD = [250, 236, 170];
  const VISITED = ramp([205, 230, 248], [90, 170, 225]), TRAIL = 200;
  const MOVE = { shape: "line", colour: "#1b3a57", label: `a move (the last ${TRAIL} are drawn)` };
  const BAD_MOVE = { shape: "line", colour: "#d55e00", dashed: true, least: 1, label: "not a queen's move" };
  const BAD_CELL = { shape: "box", colour: "#d55e00", least: 12, label: "a cell that breaks a rule" };
  const QUEEN = { shape: "ring", colour: "#000", least: 16, label: "the queen" };
  const place = new Int32Array(numbers.length);
  route.forEach((cell, i) => { place[cell] = i + 1; });
  const badCells = [...badMoves, ...repeats].slice(0, 500).flatMap(move => route.slice(move, move + 2));
  const stop = i => `${numbers[route[i]]} at ${page.name(route[i])}`;
  let made = 0;

  page.panel.append(element("h2", faults ? "Wrong Board" : "The route exists"));
  if (!faults) page.panel.append(element("p", "The numbers only grow, so sorting them gives the route."));
  for (const [step, reason] of reasons) {
    const line = element(step === null ? "p" : "button", reason);
    if (step !== null) line.onclick = () => page.goTo(step);
    page.panel.append(line);
  }
  if (faults > reasons.length) page.panel.append(element("p", `and ${faults - reasons.length} more`));

  return {
    steps: Math.max(1, route.length),
    start: reasons.find(([step]) => step !== null)?.[0] ?? route.length,
    show(step) {
      made = step;
      const flaw = repeats.has(step - 1) ? ": the numbers are equal"
        : badMoves.has(step - 1) ? ": not along a row, column or diagonal" : "";
      const text = !route.length ? "The board has no numbers."
        : !step ? `The queen starts on ${stop(0)}.`
        : `Move ${step} of ${route.length - 1}, from ${stop(step - 1)} to ${stop(step)}${flaw}.`;
      return { text, cell: route[step] };
    },
    colour: cell => !place[cell] ? SQUARES[(Math.floor(cell / page.columns) + cell % page.columns) % 2]
      : place[cell] > made + 1 ? AHEAD : VISITED[Math.floor(place[cell] * 255 / route.length)],
    text: cell => place[cell] ? String(numbers[cell]) : "",
    note: cell => place[cell] ? `#${place[cell]}` : "",
    arrows: () => Array.from({ length: Math.min(made, TRAIL) }, (_, back) => made - 1 - back).reverse()
      .filter(move => !repeats.has(move))
      .map(move => [badMoves.has(move) ? BAD_MOVE : MOVE, route[move], route[move + 1]]),
    marks: () => [[BAD_CELL, badCells], [QUEEN, route.slice(made, made + 1)]],
    describe: cell => place[cell] ? `number ${numbers[cell]}, place ${place[cell]} in ascending order` : "empty",
    legend: [
      { fill: VISITED, label: "visited, darker when later; #place" },
      { fill: [AHEAD], label: "numbered, not visited yet" },
      QUEEN, MOVE, BAD_MOVE, BAD_CELL,
    ],
  };
}
