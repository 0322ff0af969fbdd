// A browser's stack holds only some thousands of calls. This rewrites a program so that a deep
// recursion is spread over many stacks.
//
// Each function's body moves to a new index, and its old index becomes a stub that counts the
// depth. Every so many calls deep, the stub stores its arguments in globals and calls the import
// `hop`. That suspends the stack, and calls the export `resume` on a new one, which calls the body.

import { Bytes } from "../streams.js";
import { encoded, HEADER_BYTES, Reader, SECTION, sectionsOf } from "./binary.js";

/** @typedef {{ parameters: number[], results: number[] }} Signature */

const [IF, ELSE, END, RETURN, CALL, LOCAL_GET] = [0x04, 0x05, 0x0b, 0x0f, 0x10, 0x20];
const [GLOBAL_GET, GLOBAL_SET, CONST, EQUAL] = [0x23, 0x24, 0x41, 0x46];
const [ADD, SUBTRACT, REMAINDER, NO_RESULT, NO_LOCALS, MUTABLE] = [0x6a, 0x6b, 0x70, 0x40, 0, 1];
const [I32, I64, F32, F64] = [0x7f, 0x7e, 0x7d, 0x7c];
/** @type {Record<number, number[]>} The instruction that gives each type's zero. */
const ZEROS = {
  [I32]: [CONST, 0],
  [I64]: [0x42, 0],
  [F32]: [0x43, ...new Uint8Array(4)],
  [F64]: [0x44, ...new Uint8Array(8)],
};

/** The globals that we add after the program's own. */
class Globals {
  /** @type {Map<string, number[]>} */
  #indexes = new Map();
  /** @type {number[][]} */
  definitions = [];

  /** @param {number} first */
  constructor(first) {
    this.first = first;
  }

  /**
   * Return the encoded index of the global with this type and use.
   * @param {number} type
   * @param {string | number} use
   */
  index(type, use) {
    const key = `${type} ${use}`;
    let index = this.#indexes.get(key);
    if (!index) {
      index = encoded(this.first + this.definitions.length);
      this.#indexes.set(key, index);
      this.definitions.push([type, MUTABLE, ...ZEROS[type], END]);
    }
    return index;
  }
}

/**
 * @param {Signature} signature
 * @param {number} body The index to which the function has moved.
 * @param {number} hop
 * @param {Globals} globals
 * @param {number} callsPerStack
 */
function stub({ parameters, results }, body, hop, globals, callsPerStack) {
  const depth = globals.index(I32, "depth");
  return [
    NO_LOCALS,
    [GLOBAL_GET, depth, CONST, 1, ADD, GLOBAL_SET, depth],
    [GLOBAL_GET, depth, CONST, encoded(callsPerStack), REMAINDER, IF, results[0] ?? NO_RESULT],
    parameters.map((_, at) => [LOCAL_GET, encoded(at)]),
    [CALL, encoded(body), ELSE],
    parameters.map((type, at) => [LOCAL_GET, encoded(at), GLOBAL_SET, globals.index(type, at)]),
    [CONST, encoded(body), CALL, encoded(hop)],
    results.map((type) => [GLOBAL_GET, globals.index(type, "result")]),
    [END, GLOBAL_GET, depth, CONST, 1, SUBTRACT, GLOBAL_SET, depth, END],
  ].flat(3);
}

/**
 * Return the part of `resume` that calls one body.
 * @param {Signature} signature
 * @param {number} body
 * @param {Globals} globals
 */
function resumption({ parameters, results }, body, globals) {
  return [
    [LOCAL_GET, 0, CONST, encoded(body), EQUAL, IF, NO_RESULT],
    parameters.map((type, at) => [GLOBAL_GET, globals.index(type, at)]),
    [CALL, encoded(body)],
    results.map((type) => [GLOBAL_SET, globals.index(type, "result")]),
    [RETURN, END],
  ].flat(3);
}

/** @param {number[]} bytes */
function counted(bytes) {
  return encoded(bytes.length).concat(bytes);
}

/**
 * @param {Uint8Array} bytes
 * @param {number} callsPerStack
 */
export function deepened(bytes, callsPerStack) {
  const sections = sectionsOf(bytes).filter(({ id }) => id !== 0);
  const contents = Object.fromEntries(sections.map((section) => [section.id, section.contents]));
  /** @param {number} id */
  const read = (id) => new Reader(contents[id], 0);

  const signatures = read(SECTION.type).list((reader) => {
    reader.number();
    return { parameters: [...reader.piece()], results: [...reader.piece()] };
  });
  // The linker imports nothing but functions.
  const imports = read(SECTION.import).list((reader) => {
    const [, name] = [reader.piece(), reader.piece(), reader.number()];
    return {
      name: new TextDecoder().decode(/** @type {Uint8Array} */ (name)),
      type: reader.number(),
    };
  });
  const types = read(SECTION.function).list((reader) => reader.number());
  const hop = imports.findIndex(({ name }) => name === "hop");
  const firstBody = imports.length + types.length;

  const globals = new Globals(read(SECTION.global).number());
  const stubs = types.map((type, at) =>
    stub(signatures[type], firstBody + at, hop, globals, callsPerStack),
  );
  const cases = types.flatMap((type, at) => resumption(signatures[type], firstBody + at, globals));
  const name = counted([...new TextEncoder().encode("resume")]);
  const resume = counted([NO_LOCALS].concat(cases, END));
  /** @type {Record<number, { before?: number[][], after: number[][] }>} */
  const additions = {
    [SECTION.function]: { after: [...types, imports[hop].type].map(encoded) },
    [SECTION.global]: { after: globals.definitions },
    [SECTION.export]: { after: [[...name, 0, ...encoded(firstBody + types.length)]] },
    [SECTION.code]: { before: stubs.map(counted), after: [resume] },
  };

  const result = new Bytes();
  result.add(bytes.subarray(0, HEADER_BYTES));
  for (const { id } of sections) {
    let parts = [contents[id]];
    if (id in additions) {
      const { before = [], after } = additions[id];
      const reader = read(id);
      const count = encoded(before.length + reader.number() + after.length);
      const head = Uint8Array.from(count.concat(before.flat()));
      parts = [head, contents[id].subarray(reader.at), Uint8Array.from(after.flat())];
    }
    const size = parts.reduce((sum, part) => sum + part.length, 0);
    for (const part of [Uint8Array.of(id, ...encoded(size)), ...parts]) result.add(part);
  }
  return result.view().slice();
}
