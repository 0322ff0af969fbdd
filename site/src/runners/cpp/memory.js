// Estimates the memory that a run has used. A judge counts only the pages that a program touches,
// so a large array or stack that is hardly used costs nothing.

const PAGE_WORDS = 1024;
const SAMPLES = 512;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2; // its multiples never keep step with a table's rows

/**
 * Return the megabytes in pages that are not all zeros, judging by a sample of them.
 * @param {WebAssembly.Memory} memory
 */
export function touchedMegabytes({ buffer }) {
  const words = new Int32Array(buffer);
  let touched = 0;
  for (let sample = 0; sample < SAMPLES; sample++) {
    let at = Math.floor(((sample * GOLDEN_RATIO) % 1) * (words.length / PAGE_WORDS)) * PAGE_WORDS;
    const end = at + PAGE_WORDS;
    while (at < end && words[at] === 0) at++;
    if (at < end) touched++;
  }
  return ((touched / SAMPLES) * buffer.byteLength) / 2 ** 20;
}
