// On Linux each argument of printf has a slot of 64 bits, so %d prints a size and %ld an int.
// These overloads are preferred to the C library's, and pass such slots to formats.cpp.
#pragma once
#pragma GCC system_header

extern "C++" {

union __slot {
    long long __integer;
    double __double;
    long double __long_double;

    template <class _Value> __slot(_Value __value) : __integer((long long)__value) {}
    __slot(float __value) : __double(__value) {}
    __slot(double __value) : __double(__value) {}
    __slot(long double __value) : __long_double(__value) {}
};

int __print_slots(FILE*, char*, size_t, const char*, const __slot*, int);

#define __PRINTER(__name, __position, __parameters, __target)                         \
    template <class... _Values>                                                       \
    __attribute__((__format__(__printf__, __position, __position + 1))) int __name(   \
        __parameters const char* __format, _Values... __values) {                     \
        const __slot __slots[] = {__values..., 0};                                    \
        return __print_slots(__target, __format, __slots, sizeof...(__values));       \
    }
#define __LIST(...) __VA_ARGS__

__PRINTER(printf, 1, , __LIST(stdout, 0, 0))
__PRINTER(fprintf, 2, __LIST(FILE* __file, ), __LIST(__file, 0, 0))
__PRINTER(sprintf, 2, __LIST(char* __text, ), __LIST(0, __text, __INT_MAX__))
__PRINTER(snprintf, 3, __LIST(char* __text, size_t __size, ), __LIST(0, __text, __size))

#undef __LIST
#undef __PRINTER
}
