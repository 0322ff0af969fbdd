// Bundles the site's scripts: node bundle.js OUTPUT_FOLDER

import { build } from "esbuild";

const outdir = process.argv[2];
const shared = {
  outdir,
  bundle: true,
  minify: true,
  format: "esm",
  charset: "utf8",
  // Browsers too old to judge must still be able to show the statements.
  target: ["chrome89", "firefox89", "safari15"],
  loader: { ".py": "text" },
};
await build({
  ...shared,
  splitting: true,
  entryPoints: ["src/main.js", "src/coach.js", "src/style.css"],
});
await build({
  ...shared,
  target: "es2022",
  entryPoints: {
    "judge-worker": "src/judge-worker.js",
    "python-worker": "src/runners/python/worker.js",
    "cpp-compiler-worker": "src/runners/cpp/compiler-worker.js",
    "cpp-program-worker": "src/runners/cpp/program-worker.js",
  },
});
