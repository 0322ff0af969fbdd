// Names that contestants take from GCC's library, or that python/widening.py puts into a source.
// This is included before every source.
#pragma once
#pragma GCC system_header

#define __narrow_long long

typedef unsigned long long __wide_size_t;
typedef long long __wide_ptrdiff_t;
typedef int __int32_t;
typedef unsigned __uint32_t;
typedef long long __int64_t;
typedef unsigned long long __uint64_t;
constexpr __wide_size_t __wide_strlen(const char* __text) { return __builtin_strlen(__text); }

extern "C" bool __gridwork_is_reserving;
extern "C" void __gridwork_bad_index(long, long, const void*);

namespace __gnu_cxx {}
namespace std {

using ::__wide_ptrdiff_t;
using ::__wide_size_t;
using ::__wide_strlen;

template <class _Number> constexpr _Number __gcd(_Number __first, _Number __second) {
    while (__second != 0) {
        _Number __rest = __first % __second;
        __first = __second;
        __second = __rest;
    }
    return __first;
}

template <class _Number> constexpr _Number __lg(_Number __number) {
    return 63 - __builtin_clzll(static_cast<unsigned long long>(__number));
}

}  // namespace std
