// The grid on a canvas. Only the visible part is drawn, so any size scrolls and zooms at once.

const byId = id => document.getElementById(id);
const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
const bigIntegers = text => BigInt64Array.from(text.split(" "), BigInt);

function element(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children); // strings stay text
  return node;
}

// 256 colours through the given [red, green, blue] stops.
function ramp(...stops) {
  return Array.from({ length: 256 }, (_, step) => {
    const at = step / 255 * (stops.length - 1), low = Math.min(Math.floor(at), stops.length - 2);
    return stops[low].map((part, i) => Math.round(part + (stops[low + 1][i] - part) * (at - low)));
  });
}

// Marks differ in shape as well as in colour. Each traces a path in a cell's box.
const SHAPES = {
  box: (path, x, y, w, h) => path.rect(x + h * .06, y + h * .06, w - h * .12, h * .88),
  ring: (path, x, y, w, h) => path.ellipse(x + w / 2, y + h / 2, w * .42, h * .42, 0, 0, 7),
  line(path, x, y, w, h) {
    path.moveTo(x, y + h / 2);
    path.lineTo(x + w, y + h / 2);
  },
  corner(path, x, y, w, h) {
    path.moveTo(x + w * .98 - h * .3, y + h * .04);
    path.lineTo(x + w * .98, y + h * .04);
    path.lineTo(x + w * .98, y + h * .34);
    path.closePath();
  },
};

function stroke(context, path, { colour, dashed }, width) {
  context.lineJoin = "round";
  context.setLineDash([]);
  context.strokeStyle = "#fff"; // a halo keeps the mark visible on any shade
  context.lineWidth = width * 1.7;
  context.stroke(path);
  context.setLineDash(dashed ? [width * 2.5, width * 1.5] : []);
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.stroke(path);
}

function drawMark(context, mark, x, y, w, h) {
  const grow = Math.max(0, (mark.least ?? 0) - h) / 2, path = new Path2D();
  SHAPES[mark.shape](path, x - grow, y - grow, w + 2 * grow, h + 2 * grow);
  stroke(context, path, mark, clamp((h + 2 * grow) * (mark.least ? .12 : .08), 1, 5));
  if (mark.shape === "corner") {
    context.fillStyle = mark.colour;
    context.fill(path);
  }
}

class Board {
  // `view` gives colour(cell), text(cell), note(cell), marks() and arrows().
  constructor(rows, columns, view) {
    Object.assign(this, { rows, columns, view, box: byId("board"), canvas: byId("canvas") });
    // Cells widen for long numbers, on a grid small enough to show them.
    this.aspect = rows * columns > 900 ? 1 : Math.max(1, (view.digits ?? 1) * .24);
    this.box.addEventListener("scroll", () => this.draw());
  }

  get width() { return this.size * this.aspect; }

  get wholeSize() {
    const { offsetWidth, offsetHeight } = this.box;
    return Math.min((offsetWidth - 2) / this.columns / this.aspect, (offsetHeight - 2) / this.rows);
  }

  // A long thin grid would fit as a hairline, so it opens readable and scrolls instead.
  fit() {
    const thin = this.wholeSize * Math.min(this.rows, this.columns) < 40;
    this.resize(thin ? 56 : Math.min(this.wholeSize, 190));
  }

  resize(size) {
    const { box } = this, before = this.size ? this.origin() : null, old = this.size;
    // Browsers cannot scroll much further than 16 million pixels.
    const largest = Math.min(240, 16e6 / Math.max(this.rows, this.columns * this.aspect));
    this.size = clamp(size, Math.min(Math.max(this.wholeSize, .25), 8), largest);
    Object.assign(byId("extent").style, {
      width: `max(100%, ${this.columns * this.width}px)`,
      height: `max(100%, ${this.rows * this.size}px)`,
    });
    if (before) {
      const scale = this.size / old, x = box.clientWidth / 2, y = box.clientHeight / 2;
      box.scrollTo((x - before[0]) * scale - x, (y - before[1]) * scale - y);
    }
    this.draw();
  }

  origin() {
    const { clientWidth, clientHeight, scrollLeft, scrollTop } = this.box;
    return [
      Math.max(0, (clientWidth - this.columns * this.width) / 2) - scrollLeft,
      Math.max(0, (clientHeight - this.rows * this.size) / 2) - scrollTop,
    ];
  }

  corner(cell, [left, top] = this.origin()) {
    const row = Math.floor(cell / this.columns);
    return [left + cell % this.columns * this.width, top + row * this.size];
  }

  cellAt({ offsetX, offsetY }) {
    const [left, top] = this.origin();
    const row = Math.floor((offsetY - top) / this.size);
    const column = Math.floor((offsetX - left) / this.width);
    const inside = row >= 0 && row < this.rows && column >= 0 && column < this.columns;
    return inside ? row * this.columns + column : null;
  }

  reveal(cell) {
    const [x, y] = this.corner(cell), { clientWidth, clientHeight } = this.box;
    const shift = (at, size, room) => at < 0 || at + size > room ? at + (size - room) / 2 : 0;
    this.box.scrollBy(shift(x, this.width, clientWidth), shift(y, this.size, clientHeight));
  }

  draw() {
    const { canvas, size, width } = this, { clientWidth, clientHeight } = this.box;
    canvas.width = clientWidth * devicePixelRatio;
    canvas.height = clientHeight * devicePixelRatio;
    Object.assign(canvas.style, { width: `${clientWidth}px`, height: `${clientHeight}px` });
    const context = canvas.getContext("2d"), origin = this.origin();
    context.scale(devicePixelRatio, devicePixelRatio);
    const span = (start, room, step, count) =>
      [Math.max(0, Math.floor(-start / step)), Math.min(count, Math.ceil((room - start) / step))];
    const across = span(origin[0], clientWidth, width, this.columns);
    const down = span(origin[1], clientHeight, size, this.rows);
    if (across[1] <= across[0] || down[1] <= down[0]) return;

    this.shade(context, origin, down, across);
    const cells = [];
    for (let row = down[0]; size >= 12 && row < down[1]; row++)
      for (let column = across[0]; column < across[1]; column++)
        cells.push(row * this.columns + column);
    context.strokeStyle = "#0003";
    for (const cell of cells) context.strokeRect(...this.corner(cell, origin), width, size);
    for (const arrow of this.view.arrows?.() ?? []) this.arrow(context, origin, ...arrow);
    for (const [mark, marked] of this.view.marks()) {
      for (const cell of marked) {
        const [x, y] = this.corner(cell, origin);
        if (x > -width && y > -size && x < clientWidth && y < clientHeight)
          drawMark(context, mark, x, y, width, size);
      }
    }
    if (size >= 20) for (const cell of cells) this.write(context, cell, ...this.corner(cell, origin));
  }

  // One pixel a cell, stretched: far quicker than a rectangle for each.
  shade(context, origin, [top, bottom], [left, right]) {
    const image = new ImageData(right - left, bottom - top), { data } = image;
    data.fill(255);
    for (let row = top, at = 0; row < bottom; row++) {
      for (let column = left; column < right; column++, at += 4) {
        const colour = this.view.colour(row * this.columns + column);
        data[at] = colour[0], data[at + 1] = colour[1], data[at + 2] = colour[2];
      }
    }
    const sheet = Object.assign(element("canvas"), { width: image.width, height: image.height });
    sheet.getContext("2d").putImageData(image, 0, 0);
    context.imageSmoothingEnabled = this.size < 1;
    const [x, y] = this.corner(top * this.columns + left, origin);
    context.drawImage(sheet, x, y, image.width * this.width, image.height * this.size);
  }

  arrow(context, origin, mark, from, to) {
    const [[x0, y0], [x1, y1]] = [from, to].map(cell => this.corner(cell, origin));
    const length = Math.hypot(x1 - x0, y1 - y0), gap = this.size * .3, path = new Path2D();
    const head = clamp(this.size * .12, mark.least ? 6 : 0, 12);
    context.save();
    context.translate(x0 + this.width / 2, y0 + this.size / 2);
    context.rotate(Math.atan2(y1 - y0, x1 - x0));
    path.moveTo(gap, 0);
    path.lineTo(length - gap, 0);
    path.moveTo(length - gap - head, -head * .7);
    path.lineTo(length - gap, 0);
    path.lineTo(length - gap - head, head * .7);
    stroke(context, path, mark, clamp(this.size * .05, mark.least ? 2.5 : .6, 4));
    context.restore();
  }

  write(context, cell, x, y) {
    const { size, width } = this, [red, green, blue] = this.view.colour(cell);
    context.fillStyle = red * .3 + green * .59 + blue * .11 > 135 ? "#000" : "#fff";
    context.strokeStyle = `rgb(${red} ${green} ${blue})`; // lifts the text off any arrow
    context.setLineDash([]);
    Object.assign(context, { textAlign: "center", textBaseline: "middle", lineWidth: 4 });
    const put = (text, share, height) => {
      context.font = `${Math.min(size * share, width * 1.25 / text.length)}px system-ui, sans-serif`;
      context.strokeText(text, x + width / 2, y + size * height);
      context.fillText(text, x + width / 2, y + size * height);
    };
    const text = this.view.text(cell), note = size >= 44 ? this.view.note(cell) : "";
    if (text) put(text, note ? .36 : .5, note ? .43 : .52);
    if (note) put(note, .18, .73);
  }
}
