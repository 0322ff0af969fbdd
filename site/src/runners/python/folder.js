// The files of one run of a Python program, in Pyodide's file system.

/** @import { Obstacle, RunRequest } from "../contract.js" */
/** @import { Streams } from "../streams.js" */

const WORK = "/work";
const OBSTACLE = "/obstacle"; // the harness writes it as JSON
const STANDARD = ["/stdin", "/stdout", "/stderr"];

export class Folder {
  #fs;
  /** @type {Streams | null} */
  #streams = null;

  /** @param {any} fs Emscripten's FS object. */
  constructor(fs) {
    this.#fs = fs;
    const write = fs.write;
    // Every write passes here, so this is where the output is collected and limited.
    fs.write = (/** @type {any[]} */ ...given) => {
      const [stream, heap, start, length] = given;
      if (stream.path === "/stdout" || stream.path === "/stderr") {
        const piece = new Uint8Array(heap.buffer, start, length);
        if (stream.path === "/stdout") this.#streams?.writeOutput(piece);
        else this.#streams?.writeError(piece);
        return length;
      }
      this.#streams?.checkLimits(stream.position + length);
      return write(...given);
    };
  }

  /** Close every file, and remove all that the last program wrote. */
  clear() {
    const fs = this.#fs;
    for (const stream of fs.streams) if (stream) fs.close(stream);
    fs.chdir("/");
    for (const path of [WORK, "/tmp", OBSTACLE, ...STANDARD]) this.#remove(path);
    for (const path of [WORK, "/tmp"]) fs.mkdir(path);
    fs.chdir(WORK);
    // A file gets the lowest free descriptor, so these become 0, 1 and 2.
    for (const path of STANDARD) fs.open(path, "w+");
  }

  /**
   * @param {RunRequest} request
   * @param {() => Streams} start Starts the run's clock.
   */
  open({ input, inputFile, files = {} }, start) {
    this.clear();
    for (const [name, data] of Object.entries(files)) this.#fs.writeFile(`${WORK}/${name}`, data);
    this.#fs.writeFile(inputFile ? `${WORK}/${inputFile}` : "/stdin", input, { canOwn: true });
    this.#streams = start();
    return this.#streams;
  }

  /** End the run, so that its limits do not apply to what the worker writes later. */
  close() {
    this.#streams = null;
  }

  /** @param {Obstacle} obstacle */
  noteObstacle(obstacle) {
    this.#fs.writeFile(OBSTACLE, JSON.stringify(obstacle));
  }

  /** @returns {Obstacle | undefined} */
  obstacle() {
    if (!this.#fs.analyzePath(OBSTACLE).exists) return undefined;
    return JSON.parse(this.#fs.readFile(OBSTACLE, { encoding: "utf8" }));
  }

  /** @returns {string[]} */
  fileNames() {
    const fs = this.#fs;
    const names = fs.analyzePath(WORK).exists ? fs.readdir(WORK) : [];
    return names.filter((/** @type {string} */ name) =>
      fs.isFile(fs.lstat(`${WORK}/${name}`).mode),
    );
  }

  /**
   * @param {string} name
   * @returns {Uint8Array | null}
   */
  read(name) {
    return this.fileNames().includes(name) ? this.#fs.readFile(`${WORK}/${name}`) : null;
  }

  /** @param {string} path */
  #remove(path) {
    const fs = this.#fs;
    if (!fs.analyzePath(path, true).exists) return;
    if (!fs.isDir(fs.lstat(path).mode)) return fs.unlink(path);
    for (const name of fs.readdir(path)) {
      if (name !== "." && name !== "..") this.#remove(`${path}/${name}`);
    }
    fs.rmdir(path);
  }
}
