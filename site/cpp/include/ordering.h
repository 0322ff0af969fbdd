// The standard leaves open how sort and a heap order equal elements. These order them as GCC's do,
// so a program that depends on that gives the same output. A checked build keeps the library's.
#pragma once
#pragma GCC system_header

#ifdef __GRIDWORK_CHECKED
#define __AS_IN_GCC(__ours, __theirs) __theirs
#else
#define __AS_IN_GCC(__ours, __theirs) __ordering::__ours
#endif

#include <__algorithm/iter_swap.h>
#include <__iterator/iterator_traits.h>
#include <__utility/move.h>

namespace __ordering {

template <class _At> using _Value = typename std::iterator_traits<_At>::value_type;

// Sink a hole to the bottom of a heap, and let the value rise from there, no higher than `top`.
template <class _At, class _Less>
constexpr void __refill(_At __heap, int __size, int __top, _Value<_At> __value, _Less& __less) {
    int __hole = __top;
    for (int __child = 0; (__child = 2 * __hole + 1) < __size; __hole = __child) {
        __child += __child + 1 < __size && !__less(*(__heap + __child + 1), *(__heap + __child));
        *(__heap + __hole) = std::move(*(__heap + __child));
    }
    for (; __hole > __top && __less(*(__heap + (__hole - 1) / 2), __value); __hole = (__hole - 1) / 2) {
        *(__heap + __hole) = std::move(*(__heap + (__hole - 1) / 2));
    }
    *(__heap + __hole) = std::move(__value);
}

template <class _At, class _Less> constexpr void __pop(_At __first, _At __past, _Less&& __less) {
    if (__past - __first < 2) return;
    _Value<_At> __value = std::move(*--__past);
    *__past = std::move(*__first);
    __ordering::__refill(__first, __past - __first, 0, std::move(__value), __less);
}

template <class _At, class _Less> constexpr void __heapify(_At __first, _At __past, _Less&& __less) {
    for (int __size = __past - __first, __top = __size / 2 - 1; __top >= 0; __top--) {
        __ordering::__refill(__first, __size, __top, std::move(*(__first + __top)), __less);
    }
}

// Quicksort down to pieces of 16, with the median of three for a pivot.
template <class _At, class _Less>
constexpr void __split(_At __first, _At __past, int __depth, _Less& __less) {
    while (__past - __first > 16 && __depth-- > 0) {
        _At __a = __first + 1, __b = __first + (__past - __first) / 2, __c = __past - 1;
        if (__less(*__a, *__b)) std::iter_swap(__first, __less(*__b, *__c) ? __b : __less(*__a, *__c) ? __c : __a);
        else std::iter_swap(__first, __less(*__a, *__c) ? __a : __less(*__b, *__c) ? __c : __b);
        for (;; ++__a, --__c) {
            while (__less(*__a, *__first)) ++__a;
            while (__less(*__first, *__c)) --__c;
            if (!(__a < __c)) break;
            std::iter_swap(__a, __c);
        }
        __ordering::__split(__a, __past, __depth, __less);
        __past = __a;
    }
    if (__past - __first <= 16) return;
    __ordering::__heapify(__first, __past, __less);
    for (; __past != __first; --__past) __ordering::__pop(__first, __past, __less);
}

template <class _At, class _Less> constexpr void __sort(_At __first, _At __past, _Less&& __less) {
    if (__first == __past) return;
    __ordering::__split(__first, __past, 2 * std::__lg(__past - __first), __less);
    for (_At __next = __first + 1; __next != __past; ++__next) {
        _Value<_At> __value = std::move(*__next);
        _At __hole = __next;
        for (; __hole != __first && __less(__value, *(__hole - 1)); --__hole) {
            *__hole = std::move(*(__hole - 1));
        }
        *__hole = std::move(__value);
    }
}

}  // namespace __ordering
