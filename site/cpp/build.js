// Writes the folder from which a browser loads the C++ compiler: node build.js OUTPUT HEADERS

import { cpSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { createTar, parseTar } from "nanotar";
import { FLAGS, linkCommand, NARROW_TYPES, OBJECTS } from "../src/runners/cpp/flags.js";
import { mend } from "./library.js";

const TOOLCHAIN = new URL(".", import.meta.resolve("@yowasp/clang"));
const RESOURCES = "llvm-resources.tar";
// Most of the compiler's own headers are for other processors and languages.
const NEEDED =
  /^include\/(c\+\+\/|wasm32|(__)?(std|float|limits|inttypes|iso646|unwind))|^lib\/.*(\.o|(?<!profile|experimental)\.a)$/;

const [folder, headers] = process.argv.slice(2);

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const write = (name, data) => writeFileSync(join(folder, name), data);

/** Write the compiler's files as an archive, in which each folder comes before its contents. */
function writeResources(files) {
  const paths = new Set(files.keys());
  for (const path of paths) if (path.includes("/")) paths.add(dirname(path));
  const entry = (name) => ({ name, data: files.get(name), attrs: { mtime: 0 } });
  write(RESOURCES, createTar([...paths].sort().map(entry)));
}

/** Run a tool, and return what it prints. Its own files are too slow for a large output. */
async function printedBy(tool, words, files) {
  const pieces = [];
  const streams = {
    stdout: (piece) => piece && pieces.push(piece.slice()),
    stderr: (piece) => piece && process.stderr.write(piece.slice()),
  };
  await tool(words, files, streams).catch((error) => {
    throw new Error(`${words.join(" ")}: ${error}`); // the error itself holds every file
  });
  return Buffer.concat(pieces);
}

cpSync(TOOLCHAIN, folder, { recursive: true });
const entries = parseTar(readFileSync(join(folder, RESOURCES)));
const files = new Map(
  entries.filter(({ name, data }) => data && NEEDED.test(name)).map((one) => [one.name, one.data]),
);
mend(files, readFileSync(join(headers, "bits/stdc++.h"), "utf8"));
files.set("include/narrow.txt", NARROW_TYPES);
writeResources(files);

// This copy of the compiler reads the mended headers beside it.
renameSync(join(folder, "bundle.js"), join(folder, "clang.mjs"));
const { runClang, runLLVM } = await import(pathToFileURL(join(folder, "clang.mjs")));
await runLLVM(undefined, {}, { fetchProgress() {} });
const clang = (words, given) => printedBy(runClang, ["clang++", ...words, "-o", "-"], given);

const objects = {};
for (const stem of ["yardstick", ...OBJECTS]) {
  const path = stem === "checks" ? pathToFileURL(join(headers, "checks.c")) : `${stem}.cpp`;
  const words = [...FLAGS.own, "-include", "habits.h", "-c", `${stem}.cpp`];
  objects[`${stem}.o`] = await clang(words, {
    [`${stem}.cpp`]: read(path),
    "host.h": read("host.h"),
  });
  if (stem !== "yardstick") files.set(`lib/${stem}.o`, objects[`${stem}.o`]);
}
objects["program.o"] = objects["yardstick.o"];
write("yardstick.wasm", await printedBy(runLLVM, linkCommand("plain", 1, ""), objects));

for (const mode of ["plain", "checked"]) {
  const words = ["-fpch-instantiate-templates", "-Xclang", "-fno-pch-timestamp", "-xc++-header"];
  write(`${mode}.pch`, await clang([...FLAGS[mode], ...words, "/usr/include/c++/v1/first.h"], {}));
}
writeResources(files);
// In a browser the script has no folder, and its files are asked for by their names alone.
write(
  "clang.mjs",
  read(pathToFileURL(join(folder, "clang.mjs"))).replaceAll("import.meta.url", "location.href"),
);
