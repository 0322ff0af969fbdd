// Dance's view: the grid shaded by rank, and one or two chosen cells with their crosses.

function makeView(page) {
  const [heights] = page.grids, { rows, columns } = page;
  const rank = Int32Array.from(page.answer, Number), byRank = new Int32Array(rank.length);
  rank.forEach((place, cell) => { byRank[place - 1] = cell; });
  const SHADES = ramp([250, 235, 130], [80, 180, 160], [20, 50, 110]);
  const FADED = SHADES.map(colour => colour.map(part => 228 + part * .1));
  const FIRST = { shape: "box", colour: "#000", least: 14, label: "the first chosen cell" };
  const SECOND = { ...FIRST, colour: "#0072b2", dashed: true, label: "the second chosen cell" };
  const DECIDER = { shape: "ring", colour: "#d55e00", least: 18, label: "the deciding height" };
  const rowOf = cell => Math.floor(cell / columns), WINDOW = 5;
  let chosen = [], decider = [];

  function cross(cell) {
    const list = new BigInt64Array(rows + columns - 1), start = rowOf(cell) * columns;
    list.set(heights.subarray(start, start + columns));
    for (let other = cell % columns, at = columns; other < rank.length; other += columns)
      if (other !== cell) list[at++] = heights[other];
    return list.sort();
  }

  // The start of the lists, and the part around index `at`.
  function table(lists, at, height) {
    const row = (tag, cells) => element("tr", ...cells.map(cell => element(tag, cell)));
    const node = element("table", row("th", chosen.map(page.name))), { length } = lists[0];
    const hidden = i => length > 14 && i >= 3 && Math.abs(i - at) > WINDOW;
    for (let i = 0; i < length; i++) {
      const start = i;
      while (i < length && hidden(i)) i++;
      if (i > start) node.append(row("td", lists.map(() => `… ${i - start} more`)));
      if (i < length)
        node.append(row("td", lists.map(list => element(list[i] === height ? "mark" : "span", list[i]))));
    }
    return node;
  }

  function select(cells) {
    chosen = cells;
    decider = [];
    const lists = chosen.map(cross), named = cell => `${page.name(cell)} (rank ${rank[cell]})`;
    if (!chosen.length) {
      page.panel.replaceChildren();
      return "Choose a cell to light its cross, then another to compare them. Or step through the ranks.";
    }
    if (chosen.length === 1) {
      page.panel.replaceChildren(element("h2", "Its cross, sorted"), table(lists, WINDOW));
      return `The cross of ${named(chosen[0])}. Choose a second cell to compare.`;
    }
    const at = lists[0].findIndex((height, i) => height !== lists[1][i]);
    const earlier = lists[0][at] < lists[1][at] ? 0 : 1, height = lists[earlier][at];
    decider = [heights.indexOf(height)];
    page.panel.replaceChildren(element("h2", "The two crosses, sorted"), table(lists, at, height));
    return `The cell at ${named(chosen[earlier])} comes before ${named(chosen[1 - earlier])}: `
      + `only its cross has height ${height}, at ${page.name(decider[0])}.`;
  }

  const isLit = cell => !chosen.length
    || chosen.some(one => rowOf(one) === rowOf(cell) || one % columns === cell % columns);

  return {
    steps: rank.length,
    start: 0,
    digits: String(heights.reduce((a, b) => a > b ? a : b)).length,
    show: step => step
      ? { text: select([byRank[step - 1], byRank[step]]), cell: byRank[step] } : { text: select([]) },
    choose(cell) {
      const others = chosen.length === 1 ? chosen : [];
      page.say(select(others.includes(cell) ? [] : [...others, cell]));
    },
    colour: cell => (isLit(cell) ? SHADES : FADED)[Math.floor((rank[cell] - 1) * 255 / (rank.length - 1))],
    text: cell => String(heights[cell]),
    note: cell => `#${rank[cell]}`,
    marks: () => [[FIRST, chosen.slice(0, 1)], [SECOND, chosen.slice(1)], [DECIDER, decider]],
    describe: cell => `height ${heights[cell]}, rank ${rank[cell]}`,
    legend: [
      { fill: SHADES, label: "height and #rank; darker when later" },
      { fill: FADED, label: "outside the chosen crosses" },
      FIRST, SECOND, DECIDER,
    ],
  };
}
