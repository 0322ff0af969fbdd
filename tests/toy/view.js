function makeView(page) {
  let shown;
  return {
    steps: 2,
    start: 1,
    show(step) {
      shown = step ? page.answer : page.grids[0];
      return { text: step ? "Mirrored" : "As given" };
    },
    colour: () => [255, 255, 255],
    text: cell => String(shown[cell]),
    note: () => "",
    marks: () => [],
    describe: cell => `digit ${shown[cell]}`,
    legend: [],
  };
}
