// The worker that holds clang: it builds programs, and finds the lines in their stack traces.

import { connect } from "../../calls.js";
import { Bytes } from "../streams.js";
import { SECTION, sectionsOf } from "./binary.js";
import { deepened } from "./deepening.js";
import {
  hasFewerErrors,
  olderStandard,
  rewritten,
  startsWithEverything,
  widened,
} from "./dialect.js";
import { FLAGS, linkCommand, OBJECTS } from "./flags.js";
import { fetchTool, toolAddress } from "./tools.js";

/** @import { Tree } from "@yowasp/clang" */
/** @import { Source } from "../contract.js" */
/** @import { Mode } from "./flags.js" */

const MOST_MESSAGE_BYTES = 1 << 16;
const MOST_OUTPUT_BYTES = 500 << 20;
const MOST_STACK_MEGABYTES = 512;
const SHORTAGE = /call stack|too much recursion|out of memory|allocation failed|bad_alloc/i;

/** @type {typeof import("@yowasp/clang")} */
let clang;
/** @type {Tree} Our headers and objects. */
let ours;
/** @type {Partial<Record<Mode, Uint8Array>>} */
const precompiled = {};

/** @param {Mode} mode */
async function fetchPrecompiled(mode) {
  const packed = /** @type {ReadableStream} */ ((await fetchTool(`${mode}.pch.gzip`)).body);
  const unpacked = new Response(packed.pipeThrough(new DecompressionStream("gzip")));
  precompiled[mode] = new Uint8Array(await unpacked.arrayBuffer());
}

async function fetchOurs() {
  ours = await (await fetchTool("headers.json")).json();
  for (const name of OBJECTS.map((stem) => `${stem}.o`)) {
    ours[name] = new Uint8Array(await (await fetchTool(name)).arrayBuffer());
  }
}

async function start() {
  clang = await import(toolAddress("bundle.js").href);
  let told = 0;
  /** @type {import("@yowasp/clang").ProgressCallback} */
  const fetchProgress = ({ doneLength, totalLength }) => {
    const percent = Math.floor((99 * doneLength) / totalLength);
    if (percent > told) page.progress.asEvent(percent / 100);
    told = percent;
  };
  const tools = clang.runLLVM(undefined, {}, { fetchProgress });
  await Promise.all([tools, fetchOurs(), fetchPrecompiled("plain")]);
}

/**
 * Run one of the tools, and return its standard output, or null if it fails. The tools' own files
 * are too slow for an object file, which holds every zero of the program's arrays.
 * @param {import("@yowasp/clang").Command} tool
 * @param {string[]} words
 * @param {Tree} files
 */
async function call(tool, words, files) {
  const [output, printed] = [new Bytes(), new Bytes()];
  const messages = () => new TextDecoder().decode(printed.view());
  try {
    await tool(words, files, {
      stdout(piece) {
        if (output.length > MOST_OUTPUT_BYTES) throw new Error("out of memory");
        if (piece) output.add(piece);
      },
      stderr: (piece) => piece && printed.length < MOST_MESSAGE_BYTES && printed.add(piece),
      decodeASCII: false,
    });
    return { output: output.view(), messages: messages() };
  } catch (error) {
    if (error instanceof clang.Exit) return { output: null, messages: messages() };
    // A deep template can fill the browser's stack, and a huge array the compiler's memory.
    const [shortage] = `${error} ${messages()}`.match(SHORTAGE) ?? [];
    if (!shortage) throw error;
    return { output: null, messages: `clang: error: ${shortage}\n` };
  }
}

/**
 * @param {string} name
 * @param {string} text
 * @param {Mode} mode
 * @param {string} [standard] The flag of an older standard, for which no header is precompiled.
 */
async function compile(name, text, mode, standard) {
  const isWanted = !standard && startsWithEverything(text);
  // Without the header, compiling is only slower.
  if (isWanted && !precompiled[mode]) await fetchPrecompiled(mode).catch(() => {});
  const header = isWanted && precompiled[mode];
  const first = header ? ["-include-pch", "/first.pch"] : ["-include", "/include/habits.h"];
  const flags = standard ? [...FLAGS[mode], standard] : FLAGS[mode];
  const words = [...flags, ...first, "-c", "program.cpp", "-o", "-"];
  return call(clang.commands["clang++"], words, {
    ...ours,
    "first.pch": header || "",
    "program.cpp": `#line 1 "${name.replace(/["\\\r\n]/g, "_")}"\n${text}`,
  });
}

/**
 * Compile a program as GCC on Linux would read it, although clang in a browser differs.
 * @param {string} name
 * @param {string} code
 * @param {Mode} mode
 * @param {string} [standard]
 */
async function compileAsGcc(name, code, mode, standard) {
  const attempt = (/** @type {string} */ text) => compile(name, text, mode, standard);
  let compiled = await attempt(widened(code));
  const other = compiled.output ? code : rewritten(code, compiled.messages);
  if (other !== code) compiled = await attempt(widened(other));
  // An error has to quote the pupil's own text.
  return !compiled.output && widened(other) !== other ? attempt(other) : compiled;
}

/**
 * @param {Source} source
 * @returns {Promise<{ messages: string, bytes?: Uint8Array }>}
 */
async function build({ name, text, megabytes, checked }) {
  const mode = checked ? "checked" : "plain";
  const code = text.replace(/^\ufeff/, "");
  let compiled = await compileAsGcc(name, code, mode);
  const standard = olderStandard(compiled.messages);
  if (standard) {
    const older = await compileAsGcc(name, code, mode, standard);
    if (older.output || hasFewerErrors(older.messages, compiled.messages)) compiled = older;
  }
  if (!compiled.output) return { messages: compiled.messages };
  const command = linkCommand(mode, Math.min(megabytes, MOST_STACK_MEGABYTES));
  const linked = await call(clang.runLLVM, command, { ...ours, "program.o": compiled.output });
  return { messages: compiled.messages + linked.messages, bytes: linked.output?.slice() };
}

/**
 * Return the places in the sources, one a line, of these offsets in a program's code section.
 * @param {{ bytes: Uint8Array, offsets: number[] }} trace
 */
async function locate({ bytes, offsets }) {
  const addresses = offsets.map((offset) => `0x${offset.toString(16)}`);
  const words = ["addr2line", "--inlines", "--basenames", "-e", "program.wasm", ...addresses];
  const { output } = await call(clang.runLLVM, words, { "program.wasm": bytes });
  return output ? new TextDecoder().decode(output) : "";
}

/**
 * @param {Uint8Array<ArrayBuffer>} built
 * @param {number} callsPerStack Zero leaves the program as it was built.
 * @returns {Promise<import("./program-worker.js").Program>}
 */
async function load(built, callsPerStack) {
  const { bytes, shift } = callsPerStack
    ? deepened(built, callsPerStack)
    : { bytes: built, shift: 0 };
  const codeStart = (sectionsOf(bytes).find(({ id }) => id === SECTION.code)?.start ?? 0) + shift;
  return { module: await WebAssembly.compile(bytes), codeStart, callsPerStack };
}

const page = connect(self, { start, build, load, locate });
