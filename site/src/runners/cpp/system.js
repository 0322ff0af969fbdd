// The system calls of one run: the standard streams and one folder of files, from a WASI library.

import {
  ConsoleStdout,
  Directory,
  File,
  OpenFile,
  PreopenDirectory,
  WASI,
} from "@bjorn3/browser_wasi_shim";

/** @import { RunRequest } from "../contract.js" */
/** @import { Streams } from "../streams.js" */

const EVENT_BYTES = 32;

/** @type {Streams} Those of the run in progress. */
let current;

// The library would copy a whole file at each write, and would let it grow without a limit.
const write = OpenFile.prototype.fd_write;
OpenFile.prototype.fd_write = function (piece) {
  const { file } = this;
  const size = Math.max(file.data.length, Number(this.file_pos) + piece.length);
  current.checkLimits(size);
  if (size > file.data.buffer.byteLength) {
    const larger = new Uint8Array(2 * size);
    larger.set(file.data);
    file.data = larger;
  }
  file.data = new Uint8Array(file.data.buffer, 0, size);
  return write.call(this, piece);
};

/**
 * Return the system of a run, and the files in its folder.
 * @param {RunRequest} request
 * @param {Streams} streams
 */
export function openSystem({ input, inputFile, variable }, streams) {
  current = streams;
  const stdin = new File(inputFile ? [] : input);
  const stdout = new ConsoleStdout((piece) => streams.writeOutput(piece));
  const stderr = new ConsoleStdout((piece) => streams.writeError(piece));
  /** @type {(fd_obj: ConsoleStdout) => File} */
  const device = (fd_obj) => Object.assign(new File([]), { path_open: () => ({ ret: 0, fd_obj }) });
  const devices = { stdin, stdout: device(stdout), stderr: device(stderr) };
  /** @type {Map<string, any>} */
  const files = new Map([["dev", new Directory(Object.entries(devices))]]);
  if (inputFile) files.set(inputFile, new File(input));
  const opened = [new OpenFile(stdin), stdout, stderr, new PreopenDirectory("/", files)];
  const system = new WASI(["program"], variable ? [variable] : [], opened, { debug: false });

  const { clock_time_get } = system.wasiImport;
  system.wasiImport.clock_time_get = (clock, ...rest) => {
    streams.checkLimits(0);
    return clock_time_get(Math.min(clock, 1), ...rest); // the steady clock stands for the CPU's
  };
  system.wasiImport.poll_oneoff = (_wishes, events, _count, result) => {
    streams.checkLimits(0); // A sleep ends at once, since a judge does not count its time.
    const { buffer } = system.inst.exports.memory;
    new Uint8Array(buffer, events, EVENT_BYTES).fill(0);
    new DataView(buffer).setUint32(result, 1, true);
    return 0;
  };
  return { system, files };
}
