// Flood's view. The solver's stages give the field at any second without replaying the water.

function makeView(page) {
  const [initial, labels] = page.grids, [x, y, k] = page.params;
  const { stage, order } = page.extra, starts = page.extra.starts.map(BigInt);
  const entry = Number(x - 1n) * page.columns + Number(y - 1n);
  const WATER = [140, 205, 245], DRY = [255, 255, 255];
  const PITS = ramp([247, 232, 195], [196, 140, 60], [74, 44, 10]);
  const ENTRY = { shape: "ring", colour: "#0050a0", least: 16, label: "the entry" };
  const FRONTIER = { shape: "box", colour: "#000", label: "frontier: pits that the water touches" };
  const ascending = (a, b) => a < b ? -1 : a > b ? 1 : 0;
  const deepest = initial.reduce((a, b) => a > b ? a : b, 1n);
  const fillsAt = new Map(order.map((cell, i) => [cell, starts[i + 1]]));

  // Every second of a short flood; of a long one, the end of each levelling and each filling.
  const seconds = k <= 300n
    ? Array.from({ length: Number(k) + 1 }, (_, second) => BigInt(second))
    : [...new Set([...starts, ...starts.map(second => second - 1n), k])]
      .filter(second => second >= 0n && second <= k).sort(ascending);
  let depths = initial, now = 0, frontier = [];

  function level(batch, units) {
    const cost = to => batch.reduce((sum, pit) => depths[pit] > to ? sum + depths[pit] - to : sum, 0n);
    let low = 1n, high = deepest;
    while (low < high) {
      const middle = (low + high) / 2n;
      if (cost(middle) <= units) high = middle;
      else low = middle + 1n;
    }
    const extra = units - cost(low);
    batch.filter(pit => depths[pit] >= low).sort((a, b) => ascending(labels[b], labels[a]))
      .forEach((pit, place) => { depths[pit] = place < extra ? low - 1n : low; });
  }

  function showSecond(second) {
    now = starts.findLastIndex(start => start <= second);
    depths = initial.map((depth, cell) => depth && stage[cell] < now ? 1n : depth);
    for (const pit of order.slice(0, now)) depths[pit] = 0n;
    frontier = [...depths.keys()].filter(cell => depths[cell] && stage[cell] <= now);
    const spent = second - starts[now], batch = frontier.filter(pit => stage[pit] === now);
    level(batch, spent);
    field.value = second;
    const filled = now && !spent ? order[now - 1] : undefined;
    const event = !second ? "no water yet"
      : filled !== undefined ? `${page.name(filled)} fills; its label, ${labels[filled]}, was the largest`
      : !frontier.length ? `no pit is left; units lost: ${spent}`
      : starts[now + 1] === second + 1n ? "every pit on the frontier is at depth 1"
      : "the deepest pits on the frontier are being levelled";
    return { text: `Second ${second} of ${k}: ${event}. Pits full: ${now} of ${order.length}.`, cell: filled };
  }

  const field = Object.assign(element("input"), { id: "second", inputMode: "numeric", size: 14 });
  field.onchange = () => {
    if (!/^\d+$/.test(field.value)) return;
    const second = BigInt(field.value) < k ? BigInt(field.value) : k;
    page.goTo(seconds.findLastIndex(event => event <= second));
    page.say(showSecond(second).text);
  };
  page.panel.append(
    element("p", "Each unit lowers the deepest pit on the frontier; the largest label wins a tie."),
    element("label", "Go to second ", field));

  return {
    steps: seconds.length,
    start: seconds.length - 1,
    digits: String(deepest).length,
    show: step => showSecond(seconds[step]),
    colour: cell => depths[cell] ? PITS[Number(depths[cell] * 255n / deepest)]
      : stage[cell] <= now ? WATER : DRY,
    text: cell => String(depths[cell]),
    note: cell => `#${labels[cell]}`,
    marks: () => [[FRONTIER, frontier], [ENTRY, [entry]]],
    describe: cell => `depth ${depths[cell]} (at first ${initial[cell]}), label ${labels[cell]}`
      + (fillsAt.has(cell)
        ? `, ${fillsAt.get(cell) > k ? "would fill" : "fills"} at second ${fillsAt.get(cell)}` : ""),
    legend: [
      { fill: PITS, label: "pits, darker when deeper; #label" },
      { fill: [WATER], label: "flat region that the water covers" },
      { fill: [DRY], label: "flat, but not reached" },
      FRONTIER, ENTRY,
    ],
  };
}
