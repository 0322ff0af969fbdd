// Where this compiler differs from a judge's GCC, as far as its messages show.

/** @import { Obstacle } from "../contract.js" */

const ERROR = /^.*\berror: .*/m;
const ERROR_PLACE = /^.+?:\d+:\d+(?=: (fatal )?error: )/gm;
const TOO_LARGE = /array is too large|(initial|maximum) memory too (large|small)/;
const EXCEPTIONS = /with exceptions disabled/;
const LIBRARY = [
  /'(ext|bits|tr1|tr2|debug|parallel|experimental|sys|linux)\/.*' file not found/,
  /'(stdfloat|generator|stacktrace|spanstream|execinfo\.h|quadmath\.h|omp\.h)' file not found/,
  /^\/usr\/include\/[\w/-]*(\wintrin|setjmp|mman|cpuid)\.h:/,
  /variable-sized object may not be initialized/,
  /undefined symbol: (__wrap_)?pthread_/,
  /'(_Find_first|_Find_next|__gnu_\w+|__builtin_ia32_\w+|[gs]etrlimit|RLIMIT_\w+|rlimit)'/,
];
// C++17 took names such as `size`, and C++20 no longer reads into a pointer: `cin >> s + 1`.
const TAKEN_NAME = /error: reference to '\w+' is ambiguous/;
const READ_INTO_POINTER = /error: invalid operands .*stream.* and '(un)?(signed )?char \*'/;
// Zero bytes may not be a valid container, so a declaration with a template is left alone.
const ZEROED_ARRAY =
  /(?<!>[^;]*)(\w+)((?:\s*\[[^\]]+\])+)\s*=?\s*\{[\s{]*(?:0|0LL|false)?(?:\s*\})+/gi;
const ZEROING = "$1$2, *__zeroed_$1 = (__builtin_memset($1, 0, sizeof $1), nullptr)";
// Comments, characters, strings, "long long" and "long double" are matched whole, like any word.
const LONG_OR_SKIPPED =
  /\/\/.*|\/\*[\s\S]*?\*\/|'(?:\\.|[^'\\\n])'|"(?:\\.|[^"\\\n])*"|long\s+(?:long|double)\b|\d[\w']*\.[\w']*|\w+/g;
const LONG_NAMES = new Map(
  Object.entries({
    long: "long long",
    LONG_MAX: "LLONG_MAX",
    LONG_MIN: "LLONG_MIN",
    ULONG_MAX: "ULLONG_MAX",
    stol: "stoll",
    stoul: "stoull",
    atol: "atoll",
    labs: "llabs",
  }),
);
const SPACE_OR_INCLUDE = /\s+|\/\/[^\n]*|\/\*.*?\*\/|#\s*include\s*<[\w./]+>/sy;

/**
 * Tell whether only comments and system headers precede bits/stdc++.h, so that including it first
 * changes nothing.
 * @param {string} text
 */
export function startsWithEverything(text) {
  let at = 0;
  SPACE_OR_INCLUDE.lastIndex = 0;
  while (SPACE_OR_INCLUDE.test(text)) at = SPACE_OR_INCLUDE.lastIndex;
  return /^#\s*include\s*<bits\/stdc\+\+\.h>/.test(text.slice(at));
}

/**
 * Give `long` the 64 bits that it has in a judge on Linux, where a browser gives it 32. No line
 * moves, and comments stay as they are.
 * @param {string} text
 */
export function widened(text) {
  return text.replace(LONG_OR_SKIPPED, (token) => {
    if (token.startsWith('"')) return token.replace(/(%[-+ 0-9.]*)l(?=[diuxX])/g, "$1ll");
    if (/^(\d+|0x[\da-f]+)u?l$/i.test(token)) return `${token.slice(0, -1)}LL`;
    return LONG_NAMES.get(token) ?? token;
  });
}

/**
 * Rewrite what only GCC accepts, on the lines that clang refused: `main()` without a type, and
 * `int a[n] = {0}`. No line moves.
 * @param {string} text
 * @param {string} messages
 */
export function rewritten(text, messages) {
  const lines = text.split("\n");
  for (const [, number, error] of messages.matchAll(/^[^/].*?:(\d+):\d+: error: (.*)/gm)) {
    const at = Number(number) - 1;
    if (at >= lines.length) continue;
    if (error.startsWith("a type specifier is required")) {
      lines[at] = lines[at].replace(/^\s*(?=main\s*\()/, "signed ");
    } else if (error.startsWith("variable-sized object may not be initialized")) {
      lines[at] = lines[at].replace(ZEROED_ARRAY, ZEROING);
    }
  }
  return lines.join("\n");
}

/**
 * Return the flag of an older standard, if these errors show that it may accept the program.
 * @param {string} messages
 */
export function olderStandard(messages) {
  if (TAKEN_NAME.test(messages)) return "-std=gnu++14";
  return READ_INTO_POINTER.test(messages) ? "-std=gnu++17" : undefined;
}

/**
 * Tell whether one attempt to compile has only some of the errors that another has.
 * @param {string} messages
 * @param {string} others
 */
export function hasFewerErrors(messages, others) {
  const [places, otherPlaces] = [messages, others].map((text) => new Set(text.match(ERROR_PLACE)));
  return places.size < otherPlaces.size && [...places].every((place) => otherPlaces.has(place));
}

/**
 * Return the browser's obstacle, if that is what the first error is.
 * @param {string} messages
 * @returns {Obstacle | undefined}
 */
export function obstacleIn(messages) {
  const error = messages.match(ERROR)?.[0] ?? "";
  if (EXCEPTIONS.test(error)) return "exceptions";
  if (/^clang: .*(call stack|recursion)/.test(error)) return "stack";
  if (/^clang: .*(out of memory|alloc)/i.test(error)) return "memory";
  return LIBRARY.some((pattern) => pattern.test(error)) ? "library" : undefined;
}

/**
 * Tell whether the program's arrays do not fit in 32 bits of addresses. A judge would build it.
 * @param {string} messages
 */
export function isOversized(messages) {
  return TOO_LARGE.test(messages.match(ERROR)?.[0] ?? "");
}
