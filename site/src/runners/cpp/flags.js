// How C++ is compiled, both when the site is built and in the browser. A precompiled header can be
// used only with the flags that made it.

/** @typedef {"plain" | "checked"} Mode */

// GCC's library still has these names, which newer standards have removed.
const KEPT_NAMES = ["RANDOM_SHUFFLE", "BINDERS", "UNARY_BINARY_FUNCTION", "AUTO_PTR"];
// GCC accepts all of these, at worst with a warning.
const ALLOWED = [
  "c++11-narrowing",
  "register",
  "vla-cxx-extension",
  "reserved-user-defined-literal",
];
const CHECKS = "array-bounds,signed-integer-overflow,integer-divide-by-zero,shift-exponent";

// These are the streams' operators for integers, which numbers.cpp replaces.
const OPERATORS = [..."ijlmxy"].flatMap((type) => [
  `_ZNSt3__213basic_istreamIcNS_11char_traitsIcEEErsER${type}`,
  `_ZNSt3__213basic_ostreamIcNS_11char_traitsIcEEElsE${type}`,
]);

/** Our own C++ files, which are compiled when the site is built. */
export const OBJECTS = ["runtime", "numbers", "checks"];

const COMMON = [
  "-std=gnu++23",
  "-fno-exceptions",
  "-fno-finite-loops", // An endless loop must not be optimised away.
  "-fno-color-diagnostics",
  "-idirafter/include",
  "-DONLINE_JUDGE",
  "-D_WASI_EMULATED_PROCESS_CLOCKS",
  "-D_WASI_EMULATED_SIGNAL",
  "-D_LIBCPP_DISABLE_DEPRECATION_WARNINGS",
  ...KEPT_NAMES.map((name) => `-D_LIBCPP_ENABLE_CXX17_REMOVED_${name}`),
  ...ALLOWED.map((name) => `-Wno-${name}`),
];

/** @type {Record<Mode, string[]>} */
export const FLAGS = {
  plain: [...COMMON, "-O2", "-Wuninitialized", "-Wshorten-64-to-32"],
  checked: [
    ...COMMON,
    "-O0",
    "-gline-tables-only",
    `-fsanitize=${CHECKS},return,null,bool`,
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG",
    "-I/checked",
  ],
};

/**
 * Return the command that links program.o, and prints it. The stack comes first in memory, so
 * that its overflow is a trap and does not spoil the program's data.
 * @param {Mode} mode
 * @param {number} stackMegabytes
 */
export function linkCommand(mode, stackMegabytes) {
  const libraries = "c-printscan-long-double wasi-emulated-process-clocks wasi-emulated-signal";
  return [
    "wasm-ld",
    "-L/usr/lib/wasm32-wasip1",
    "/usr/lib/wasm32-wasip1/crt1-command.o",
    "program.o",
    "runtime.o",
    "numbers.o",
    mode === "checked" ? "checks.o" : "--strip-all",
    ...`${libraries} c++ c++abi c`.split(" ").map((name) => `-l${name}`),
    "/usr/lib/wasm32-unknown-wasip1/libclang_rt.builtins.a",
    "--stack-first",
    `-zstack-size=${Math.ceil(stackMegabytes) * 2 ** 20}`,
    "--export=__stack_pointer",
    "--wrap=pthread_create", // No thread can start here, so it is better that linking fails.
    ...OPERATORS.map((name) => `--wrap=${name}`),
    "-o",
    "-",
  ];
}
