// Writes the folder from which a browser loads the C++ compiler: node clang.js OUTPUT_FOLDER

import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { runClang, runLLVM } from "@yowasp/clang";
import { FLAGS, linkCommand, OBJECTS } from "./src/runners/cpp/flags.js";

const TOOLCHAIN = new URL("node_modules/@yowasp/clang/gen", import.meta.url);
const SHARED = "../src/gridwork/running/include";
const INDEX_CHECK =
  '_LIBCPP_ASSERT_VALID_ELEMENT_ACCESS(__n < size(), "vector[] index out of bounds");';

const folder = process.argv[2];
if (!folder) throw new Error("usage: node clang.js OUTPUT_FOLDER");

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const ours = (name) => read(`src/runners/cpp/${name}`);
const write = (name, data) => writeFileSync(join(folder, name), data);

/** Run a tool, and return what it prints. Its own files are too slow for a large output. */
async function printedBy(tool, words, files) {
  const pieces = [];
  await tool(words, files, {
    stdout: (piece) => piece && pieces.push(piece.slice()),
    stderr: (piece) => piece && process.stderr.write(piece.slice()),
  });
  return Buffer.concat(pieces);
}

const clang = (words, files) => printedBy(runClang, ["clang++", ...words, "-o", "-"], files);

/** Return the library's vector, changed to report the bad index and the size. */
function tellingVector() {
  const archive = readFileSync(new URL(`${TOOLCHAIN}/llvm-resources.tar`));
  const start = archive.indexOf("include/c++/v1/__vector/vector.h\0") + 512;
  const text = archive.toString("utf8", start, archive.indexOf(0, start));
  if (!text.includes(INDEX_CHECK)) throw new Error("the library's vector has changed");
  return [
    "#pragma GCC system_header",
    'extern "C" void __gridwork_bad_index(long, long, const void*);',
    text.replaceAll(INDEX_CHECK, "if (__n >= size()) __gridwork_bad_index(__n, size(), nullptr);"),
  ].join("\n");
}

function compile(name) {
  const text = name === "checks.cpp" ? read(`${SHARED}/checks.c`) : ours(name);
  return clang([...FLAGS.plain, "-c", name], { [name]: text });
}

// WebAssembly has no setjmp without exceptions.
const everything = read(`${SHARED}/bits/stdc++.h`).replace("#include <csetjmp>\n", "");
const headers = {
  "first.h": "#include <habits.h>\n#include <bits/stdc++.h>\n",
  include: { "habits.h": ours("habits.h"), bits: { "stdc++.h": everything } },
  checked: { __vector: { "vector.h": tellingVector() } },
};

await runLLVM(undefined, {}, { fetchProgress() {} });
cpSync(TOOLCHAIN, folder, { recursive: true });
write("headers.json", JSON.stringify(headers));
const objects = { "program.o": await compile("yardstick.cpp") };
for (const stem of OBJECTS) {
  objects[`${stem}.o`] = await compile(`${stem}.cpp`);
  write(`${stem}.o`, objects[`${stem}.o`]);
}
write("yardstick.wasm", await printedBy(runLLVM, linkCommand("plain", 1), objects));

for (const [mode, flags] of Object.entries(FLAGS)) {
  const words = ["-fpch-instantiate-templates", "-Xclang", "-fno-pch-timestamp", "-xc++-header"];
  const header = await clang([...flags, ...words, "/first.h"], headers);
  // A static host would not compress a file of an unknown type.
  write(`${mode}.pch.gzip`, gzipSync(header));
}
