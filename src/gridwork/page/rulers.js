// Draws the row and column numbers along the grid's visible edges.

import { grouped } from "page/words";

/** @import { Lens } from "page/lens" */

const DIGIT_WIDTH = 8;
const LINE_HEIGHT = 18;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Lens} lens
 */
export function drawRulers(context, { range, origin, cell, area }) {
  context.font = "12px system-ui, sans-serif";
  context.fillStyle = getComputedStyle(context.canvas).color;
  context.textBaseline = "middle";

  context.textAlign = "center";
  const half = (grouped(range.right).length * DIGIT_WIDTH) / 2;
  for (const column of rulerNumbers(range.left, range.right, (2 * half + 10) / cell.width)) {
    const x = origin.x + (column - 0.5) * cell.width;
    const fits = x >= area.x && x + half <= area.x + area.width + 2;
    if (fits) context.fillText(grouped(column), x, Math.max(origin.y, area.y) - 10);
  }

  context.textAlign = "right";
  for (const row of rulerNumbers(range.top, range.bottom, LINE_HEIGHT / cell.height)) {
    const y = origin.y + (row - 0.5) * cell.height;
    const fits = y >= area.y && y + 4 <= area.y + area.height;
    if (fits) context.fillText(grouped(row), Math.max(origin.x, area.x) - 6, y);
  }
}

/**
 * Return evenly spaced round numbers above `before` and up to `last`, at least `minGap` apart.
 * @param {number} before
 * @param {number} last
 * @param {number} minGap
 */
function rulerNumbers(before, last, minGap) {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, minGap)));
  const stride = power * ([1, 2, 5].find((factor) => factor * power >= minGap) ?? 10);
  const numbers = [];
  for (let number = before - (before % stride) + stride; number <= last; number += stride) {
    numbers.push(number);
  }
  return numbers;
}
