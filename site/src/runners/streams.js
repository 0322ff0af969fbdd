// Collects what a program prints, inside the worker that runs it.

/** @typedef {"output" | "stderr"} Stream */

export const SMALL_INPUT_BYTES = 5000;
const HEAD_BYTES = 1 << 15;
const TAIL_BYTES = 1 << 18;
const MOST_EARLY_POSTS = 500;
const GAP = new TextEncoder().encode("\n...\n");

/** Thrown through the program's own code to end a run that has passed a limit. */
export class LimitPassed extends Error {}

/** Bytes in a buffer that doubles, so that many small writes stay quick. */
export class Bytes {
  #buffer = new Uint8Array(1024);
  length = 0;

  /** @param {Uint8Array} piece */
  add(piece) {
    if (this.length + piece.length > this.#buffer.length) {
      const larger = new Uint8Array(2 * (this.length + piece.length));
      larger.set(this.view());
      this.#buffer = larger;
    }
    this.#buffer.set(piece, this.length);
    this.length += piece.length;
  }

  view() {
    return this.#buffer.subarray(0, this.length);
  }
}

/** The standard output and standard error of one run, with its clock. */
export class Streams {
  #request;
  #print;
  #started = performance.now();
  #posts = { output: 0, stderr: 0 };
  #stdout = new Bytes();
  #stderr = new Bytes();
  overflowed = false;

  /**
   * @param {import("./contract.js").RunRequest} request
   * @param {(stream: Stream, piece: Uint8Array) => void} print Sends a piece to the page.
   */
  constructor(request, print) {
    this.#print = print;
    this.#request = request;
  }

  get seconds() {
    return (performance.now() - this.#started) / 1000;
  }

  get output() {
    return this.#stdout.view().slice();
  }

  get stderr() {
    return this.#stderr.view().slice();
  }

  /** @param {Uint8Array} piece */
  writeOutput(piece) {
    if (this.#request.input.length < SMALL_INPUT_BYTES) this.#post("output", piece, this.#stdout);
    this.#stdout.add(piece);
    this.checkLimits(this.#stdout.length);
  }

  /** @param {Uint8Array} piece */
  writeError(piece) {
    this.#post("stderr", piece, this.#stderr);
    this.#stderr.add(piece);
    if (this.#stderr.length > HEAD_BYTES + 2 * TAIL_BYTES) {
      const all = this.#stderr.view();
      this.#stderr = new Bytes();
      for (const part of [all.subarray(0, HEAD_BYTES), GAP, all.subarray(-TAIL_BYTES)]) {
        this.#stderr.add(part);
      }
    }
    this.checkLimits(0);
  }

  /**
   * The first prints are sent at once, so that they survive if the worker has to be killed.
   * @param {Stream} stream
   * @param {Uint8Array} piece
   * @param {Bytes} before
   */
  #post(stream, piece, before) {
    if (this.#posts[stream]++ < MOST_EARLY_POSTS && before.length < HEAD_BYTES) {
      this.#print(stream, piece.slice(0, HEAD_BYTES));
    }
  }

  /**
   * Throw LimitPassed if time is up, or if an output or a file has grown to too many bytes.
   * @param {number} size
   */
  checkLimits(size) {
    this.overflowed ||= size > this.#request.outputBytes;
    if (this.overflowed || this.seconds > this.#request.seconds) throw new LimitPassed();
  }
}
