// Follows <string>: GCC's strings hold any type, and its stoi takes a size_t of 64 bits.
#pragma once
#pragma GCC system_header

_LIBCPP_BEGIN_NAMESPACE_STD

template <class _Item> struct char_traits : __char_traits_base<_Item, long long, -1> {
    static constexpr int compare(const _Item* __a, const _Item* __b, size_t __count) {
        for (; __count--; ++__a, ++__b) {
            if (*__a != *__b) return *__a < *__b ? -1 : 1;
        }
        return 0;
    }

    static constexpr const _Item* find(const _Item* __at, size_t __count, const _Item& __wanted) {
        for (; __count--; ++__at) {
            if (*__at == __wanted) return __at;
        }
        return nullptr;
    }

    static constexpr size_t length(const _Item* __items) { return find(__items, -1, {}) - __items; }
};

#define __WITH_WIDE_END(__name)                                              \
    template <class _Size, class... _Base, class = __enable_if_t<sizeof(_Size) == 8>> \
    auto __name(const string& __text, _Size* __end, _Base... __base) {       \
        size_t __narrow;                                                     \
        const auto __number = __name(__text, &__narrow, __base...);          \
        return *__end = __narrow, __number;                                  \
    }
__WITH_WIDE_END(stoi)
__WITH_WIDE_END(stoll)
__WITH_WIDE_END(stoull)
__WITH_WIDE_END(stod)
#undef __WITH_WIDE_END

_LIBCPP_END_NAMESPACE_STD
