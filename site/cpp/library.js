// Mends the compiler's headers, so that a program finds in them what it finds under g++ on Linux.

import { readdirSync, readFileSync } from "node:fs";

const CPP = "include/c++/v1/";
const C = "include/wasm32-wasip1/";
const FOLDED =
  "fabs|trunc|floor|ceil|round|exp|exp2|log|log2|log10|pow|sqrt|cbrt|atan2?|asin|acos|sin|cos|tan";
const MATH = `${CPP}__math/{abs,exponential_functions,inverse_trigonometric_functions,logarithms,roots,rounding_functions,trigonometric_functions}.h`;
// Templates include these, and mostly use nothing from them. The C library itself lacks the first two.
const EMPTY =
  "bits/resource.h bits/mman.h immintrin.h x86intrin.h emmintrin.h xmmintrin.h smmintrin.h nmmintrin.h omp.h ext/rope ext/numeric ext/algorithm";
const PBDS =
  "assoc_container tree_policy hash_policy trie_policy priority_queue tag_and_trait detail/standard_policies";
const FINDING = `
  __wide_size_t _Find_first() const { return _Find_next(-1); }
  __wide_size_t _Find_next(size_t __last) const {
    auto __start = __base::__make_iter(0);
    return std::find(__start + std::min(__last + 1, _Size), __start + _Size, true) - __start;
  }`;

/** @type {[string, RegExp | string, string][]} Each edit's files, what it replaces, and with what. */
const EDITS = [
  // Sizes and iterators' differences have 64 bits. Most containers take them from the allocator.
  [`${CPP}__memory/allocator.h`, /size_t (?=size_type|__n)/g, "__wide_size_t "],
  [`${CPP}__memory/allocator.h`, "allocation_result<_Tp*>", "allocation_result<_Tp*, size_type>"],
  [`${CPP}__memory/allocator.h`, "size_type(~0)", "size_t(~0)"],
  [`${CPP}__memory/allocator.h`, "typedef ptrdiff_t", "typedef __wide_ptrdiff_t"],
  [`${CPP}__memory/allocator_traits.h`, "numeric_limits<size_type>", "numeric_limits<size_t>"],
  [`${CPP}{string_view,array,__hash_table}`, /(size_type +=) size_t/g, "$1 __wide_size_t"],
  [`${CPP}bitset`, /size_t (?=(bitset<_Size>::)?(count|size)\(\))/g, "__wide_size_t "],
  [
    `${CPP}__iterator/wrap_iter.h`,
    /typename iterator_traits<\w+>::difference_type/g,
    "__wide_ptrdiff_t",
  ],
  [`${CPP}__iterator/wrap_iter.h`, "decltype(__x.base() - __y.base())", "__wide_ptrdiff_t"],
  [`${CPP}__algorithm/comp.h`, /$/, "#include <mixed.h>\n"],
  [`${C}bits/stdint.h`, /int32_t (?=u?int_fast32_t)/g, "int64_t "],
  [`${C}sys/types.h`, "unsigned long u_long", "unsigned long long u_long"],
  // The library's built part still has 32 bits. Strings keep its layout, but not its code.
  [
    `${CPP}{string,string_view}`,
    /size_type(?= __(size_|cap_|is_long_)( :|;))|(?<=sizeof\()size_type/g,
    "size_t",
  ],
  [`${CPP}string`, /(?<=define _LIBCPP_DECLARE\(\.\.\.\)).*/, ""],
  [`${CPP}__algorithm/shuffle.h`, /uint_fast32_t/g, "uint32_t"],
  // GCC has its own order for equal elements.
  [`${CPP}__algorithm/{sort,pop_heap,make_heap}.h`, /^/, "#include <ordering.h>\n"],
  [
    `${CPP}__algorithm/sort.h`,
    /std::__sort_impl<_ClassicAlgPolicy>(.*);/g,
    "__AS_IN_GCC(__sort, std::__sort_impl<_ClassicAlgPolicy>)$1;",
  ],
  [
    `${CPP}__algorithm/make_heap.h`,
    "std::__make_heap<_ClassicAlgPolicy>",
    "__AS_IN_GCC(__heapify, $&)",
  ],
  [
    `${CPP}__algorithm/pop_heap.h`,
    /std::__pop_heap<_ClassicAlgPolicy>.*\)/,
    "__AS_IN_GCC(__pop(__first, __last, __comp), $&)",
  ],
  // It finds the first of equal keys, its deques have small blocks, and an array's iterator is a pointer.
  [
    `${CPP}__tree`,
    /(?<=iterator find\(const _Key& __key\) (const )?\{\n)[^}]*/g,
    "auto __at = __lower_bound_multi(__key);\nreturn __at == end() || value_comp()(__key, *__at) ? end() : __at;\n",
  ],
  [`${CPP}deque`, "< 256 ? 4096 / sizeof(_ValueType) : 16", "< 256 ? 512 / sizeof(_ValueType) : 2"],
  [`${CPP}__configuration/abi.h`, /.*define _LIBCPP_ABI_USE_WRAP_ITER_IN.*/g, ""],
  [`${CPP}string`, /$/, "#include <texts.h>\n"],
  // Its algorithms take an operator that is not const.
  [`${CPP}__algorithm/comp.h`, /const (_\w+)& /g, "$1&& "],
  [`${CPP}{print,__ostream/print.h}`, /\b__print\b/g, "__library_print"],
  [`${CPP}bitset`, /(?<=count\(\) const _NOEXCEPT;)/, FINDING],
  [
    `${CPP}__math/abs.h`,
    /(?<=^\/\/ abs\n)/m,
    "template <class = int> constexpr __int128 abs(__int128 __x) { return __x < 0 ? -__x : __x; }\n",
  ],
  [`${C}stdlib.h`, /$/, "#include <sys/types.h>\n"],
  [`${C}stdio.h`, /$/, "#include <slots.h>\n"],
  [`${C}sys/resource.h`, /$/, "#include <rlimit.h>\n"],
  // Only templates remain of these functions, so that they can be constexpr.
  [`${C}math.h`, new RegExp(`^double +(${FOLDED})\\(.*`, "gm"), ""],
  [
    `${C}math.h`,
    new RegExp(`^long double (${FOLDED})l\\(long double\\);`, "gm"),
    'extern "C++" template <class = int> constexpr long double $1l(long double __x) { return __FOLDED($1, __builtin_$1l, __x); }',
  ],
  [
    `${C}math.h`,
    /^long double (pow|atan2)l\(.*/gm,
    'extern "C++" template <class = int> constexpr long double $1l(long double __x, long double __y) { return __FOLDED($1, __builtin_$1l, __x, __y); }',
  ],
  [`${C}stdlib.h`, "int abs (int);", ""],
  [`${C}math.h`, /^/, "#include <folding.h>\n"],
  [MATH, /^/, "#include <folding.h>\n"],
  [MATH, new RegExp(`_LIBCPP_HIDE_FROM_ABI(?=[^(]* (abs|${FOLDED})\\()`, "g"), "$& constexpr"],
  [MATH, new RegExp(`(__builtin_(${FOLDED})[fl]?)\\(`, "g"), "__FOLDED($2, $1, "],
  // Linux has dropped these names, so programs use them for their own things.
  [`${C}math.h`, /^.* pow10[fl]?\(.*|^#define HUGE\s.*/gm, ""],
  [`${C}math.h`, /$/, "#define M_PIl __folding::__rounded(__folding::__pi)\n"],
  [`${C}limits.h`, "#define PAGE_SIZE PAGESIZE", ""],
  // See memory.cpp, and the package's checks.c.
  [
    `${CPP}__vector/vector.h`,
    /(?<=::reserve\(size_type __n\) \{\n.*\n)/,
    "    if (!__builtin_is_constant_evaluated()) __gridwork_is_reserving = true;\n",
  ],
  [
    `${CPP}__vector/vector.h`,
    /.*"vector\[\] index out of bounds".*/g,
    "#ifdef __GRIDWORK_CHECKED\nif (__n >= size()) __gridwork_bad_index(__n, size(), nullptr);\n#endif",
  ],
];

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

/** Expand a path such as {a,b}.h. */
function expanded(path) {
  const [start, names = "", end = ""] = path.split(/[{}]/);
  return names.split(",").map((name) => start + name + end);
}

/**
 * @param {Map<string, Uint8Array | string>} files The compiler's own, by their paths.
 * @param {string} everything The text of the package's bits/stdc++.h.
 */
export function mend(files, everything) {
  for (const [paths, old, replacement] of EDITS) {
    for (const path of expanded(paths)) {
      const text = Buffer.from(files.get(path)).toString();
      const mended = text.replace(old, replacement);
      if (mended === text) throw new Error(`${path} no longer has ${old}`);
      files.set(path, mended);
    }
  }
  for (const name of readdirSync(new URL("include", import.meta.url))) {
    files.set(CPP + name, read(`include/${name}`));
  }
  // WebAssembly has no setjmp. On Linux, these two come with the standard headers.
  files.set(
    `${CPP}bits/stdc++.h`,
    everything.replace("<csetjmp>", "<sys/time.h>\n#include <unistd.h>"),
  );
  files.set(`${CPP}bits/extc++.h`, "#include <bits/stdc++.h>\n#include <pbds.h>\n");
  for (const name of EMPTY.split(" ")) files.set(CPP + name, "\n");
  for (const name of PBDS.split(" ")) files.set(`${CPP}ext/pb_ds/${name}.hpp`, "#include <pbds.h>");
}
