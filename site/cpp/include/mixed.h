// A difference of pointers and a sizeof stay 32-bit longs here. On Linux they have the same type as
// a program's own long, so min and max must take the two together.
#pragma once
#pragma GCC system_header

namespace std {

template <class, class> struct __wider {};
template <> struct __wider<long, long long> { typedef long long type; };
template <> struct __wider<long long, long> { typedef long long type; };
template <> struct __wider<unsigned long, __wide_size_t> { typedef __wide_size_t type; };
template <> struct __wider<__wide_size_t, unsigned long> { typedef __wide_size_t type; };

template <class _A, class _B> constexpr typename __wider<_A, _B>::type min(_A __a, _B __b) {
    return __b < __a ? __b : __a;
}

template <class _A, class _B> constexpr typename __wider<_A, _B>::type max(_A __a, _B __b) {
    return __a < __b ? __b : __a;
}

}  // namespace std
