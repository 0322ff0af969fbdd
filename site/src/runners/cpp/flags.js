// How C++ is compiled, both when the site is built and in the browser. A precompiled header can be
// used only with the flags that made it.

/** @typedef {"plain" | "checked"} Mode */

// GCC's library still has these names, which newer standards have removed.
const KEPT_NAMES = ["RANDOM_SHUFFLE", "BINDERS", "UNARY_BINARY_FUNCTION", "AUTO_PTR"];
// Clang takes for errors many things at which GCC only warns. Findings read these few warnings.
const WARNINGS = [
  "-Wno-everything",
  "-Werror=return-mismatch",
  ...["return-type", "uninitialized", "shorten-64-to-32", "format"].map((name) => `-W${name}`),
];
const CHECKS = "array-bounds,signed-integer-overflow,integer-divide-by-zero,shift-exponent";

// These are the streams' operators for numbers, which numbers.cpp replaces.
const OPERATORS = [
  ...[..."ijlmxyfde"].map((type) => `_ZNSt3__213basic_istreamIcNS_11char_traitsIcEEErsER${type}`),
  ...[..."ijlmxy"].map((type) => `_ZNSt3__213basic_ostreamIcNS_11char_traitsIcEEElsE${type}`),
];

/** Our own C++ files, which are compiled when the site is built. */
export const OBJECTS = [
  "runtime",
  "memory",
  "exceptions",
  "formats",
  "numbers",
  "precision",
  "checks",
];

/** A plain build checks for overflow only in the types that are narrower here than on Linux. */
export const NARROW_TYPES = `src:/usr/*
type:*
${["long", "unsigned long", "__ptrdiff_t", "__size_t"].map((name) => `type:${name}=sanitize`).join("\n")}
`;

const COMMON = [
  "-std=gnu++23",
  "-fwasm-exceptions",
  "-fno-finite-loops", // An endless loop must not be optimised away.
  "-fno-strict-float-cast-overflow", // As under GCC, int best = 1e10 is the largest int.
  "-fconstexpr-depth=160", // The usual 512 would fill the browser's stack.
  "-fconstexpr-steps=33554432",
  "-fno-color-diagnostics",
  "-DONLINE_JUDGE",
  "-D_WASI_EMULATED_PROCESS_CLOCKS",
  "-D_WASI_EMULATED_SIGNAL",
  "-D_WASI_EMULATED_GETPID",
  "-D_WASI_EMULATED_MMAN",
  ...KEPT_NAMES.map((name) => `-D_LIBCPP_ENABLE_CXX17_REMOVED_${name}`),
  ...WARNINGS,
];

/** @type {Record<Mode | "own", string[]>} */
export const FLAGS = {
  own: [...COMMON, "-O2", "-Wno-shorten-64-to-32"],
  plain: [
    ...COMMON,
    "-O2",
    "-fsanitize=signed-integer-overflow,unsigned-integer-overflow",
    "-fsanitize-ignorelist=/usr/include/narrow.txt",
  ],
  checked: [
    ...COMMON,
    "-O0",
    "-gline-tables-only",
    `-fsanitize=${CHECKS},return,null,bool`,
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG",
    "-D__GRIDWORK_CHECKED",
  ],
};

/** @type {Record<Mode, string[]>} The flags that turn a program's finished IR into an object. */
export const BACK_END = {
  plain: ["-fwasm-exceptions", "-w", "-O2", "-Xclang", "-disable-llvm-passes"],
  checked: ["-fwasm-exceptions", "-w", "-O0"],
};

/**
 * Return the command that links program.o, and prints it. The stack comes first in memory, so
 * that its overflow is a trap and does not spoil the program's data.
 * @param {Mode} mode
 * @param {number} stackMegabytes
 * @param {string} folder Where our own objects are.
 */
export function linkCommand(mode, stackMegabytes, folder = "/usr/lib/") {
  const ours = OBJECTS.filter((stem) => stem !== "checks" || mode === "checked");
  const libraries =
    "c-printscan-long-double wasi-emulated-process-clocks wasi-emulated-signal wasi-emulated-getpid wasi-emulated-mman";
  return [
    "wasm-ld",
    "-L/usr/lib/wasm32-wasip1",
    "/usr/lib/wasm32-wasip1/crt1-command.o",
    "program.o",
    ...ours.map((stem) => `${folder}${stem}.o`),
    "--strip-all",
    ...`${libraries} c++ c++abi c`.split(" ").map((name) => `-l${name}`),
    "/usr/lib/wasm32-unknown-wasip1/libclang_rt.builtins.a",
    "--fatal-warnings", // A mended header may no longer fit the library's built part.
    "--stack-first",
    `-zstack-size=${Math.ceil(stackMegabytes) * 2 ** 20}`,
    "--export=__stack_pointer",
    "--wrap=pthread_create", // No thread can start here, so it is better that linking fails.
    ...[...OPERATORS, "vfprintf", "vfscanf"].map((name) => `--wrap=${name}`),
    "-o",
    "-",
  ];
}
