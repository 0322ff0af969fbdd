// The worker that holds clang, and builds programs.

import { connect } from "../../calls.js";
import { bytesOf, fetchFrom, imported } from "../../unpacking.js";
import { Bytes } from "../streams.js";
import { deepened } from "./deepening.js";
import { BACK_END, FLAGS, linkCommand } from "./flags.js";
import { withLinesKept, withZerosMoved } from "./rewriting.js";

/** @import { Tree } from "@yowasp/clang" */
/** @import { Source } from "../contract.js" */
/** @import { Mode } from "./flags.js" */

const MOST_MESSAGE_BYTES = 1 << 16;
const MOST_OUTPUT_BYTES = 500 << 20;
const SHORTAGE = /call stack|too much recursion|out of memory|allocation failed|bad_alloc/i;

/** @type {typeof import("@yowasp/clang")} */
let clang;
/** @type {Partial<Record<Mode, Uint8Array>>} */
const precompiled = {};

async function start() {
  clang = await imported("clang.mjs");
  await clang.runLLVM(undefined, {}, { fetchProgress() {} });
}

/**
 * Run one of the tools, and return its standard output, or null if it fails. The tools' own files
 * are too slow for a large output.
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
    return { output: output.view().slice(), messages: messages() };
  } catch (error) {
    if (error instanceof clang.Exit) return { output: null, messages: messages() };
    // A deep template can fill the browser's stack, and a huge table the compiler's memory.
    const [shortage] = `${error} ${messages()}`.match(SHORTAGE) ?? [];
    if (!shortage) throw error;
    return { output: null, messages: `clang: error: ${shortage}\n` };
  }
}

/**
 * Return the flags that include the first headers, and the precompiled one if it can be used.
 * @param {Source} source
 * @param {Mode} mode
 */
async function firstHeaders({ standard, includesAll }, mode) {
  if (includesAll && !standard) {
    // Without the header, compiling is only slower.
    precompiled[mode] ??= await bytesOf(`${mode}.pch`).catch(() => undefined);
    if (precompiled[mode]) return { flags: ["-include-pch", "/first.pch"], pch: precompiled[mode] };
  }
  const flags = ["-includehabits.h", includesAll && "-includebits/stdc++.h", standard];
  return { flags: flags.flatMap((flag) => flag || []), pch: "" };
}

/**
 * @param {Source} source
 * @param {Mode} mode
 */
async function compile(source, mode) {
  const name = source.name.replace(/[^\w.-]/g, "_");
  const { flags, pch } = await firstHeaders(source, mode);
  const words = [...FLAGS[mode], ...flags, "-S", "-emit-llvm", "program.cpp", "-o", "-"];
  const files = { "first.pch": pch, "program.cpp": `#line 1 "${name}"\n${source.text}` };
  const { output, messages } = await call(clang.commands["clang++"], words, files);
  if (!output) return { messages };
  const code = withZerosMoved(new TextDecoder().decode(output));
  const rewritten = { "program.ll": mode === "checked" ? withLinesKept(code, name) : code };
  const last = [...BACK_END[mode], "-c", "program.ll", "-o", "-"];
  const object = await call(clang.commands["clang++"], last, rewritten);
  const hasQuads = /= f(add|sub|mul|div) fp128|call fp128 @(?!llvm\.fabs)/.test(code);
  return { messages: messages + object.messages, object: object.output, hasQuads };
}

/**
 * @param {Uint8Array} object
 * @param {Mode} mode
 * @param {number} stackMegabytes
 */
function link(object, mode, stackMegabytes) {
  return call(clang.runLLVM, linkCommand(mode, stackMegabytes), { "program.o": object });
}

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {number} callsPerStack Zero leaves the program as it was built.
 */
function load(bytes, callsPerStack) {
  return WebAssembly.compile(callsPerStack ? deepened(bytes, callsPerStack) : bytes);
}

const yardstick = () => bytesOf("yardstick.wasm");

fetchFrom(connect(self, { start, compile, link, load, yardstick }));
