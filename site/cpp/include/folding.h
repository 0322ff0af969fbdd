// GCC works out acos(-1) or log2(N) while it compiles, so they may stand in a constant. These
// functions let clang do that. They count with 113 bits, so their rounded results are GCC's.
#pragma once
#pragma GCC system_header

extern "C++" {
namespace __folding {

typedef long double _Real;
constexpr _Real __pi = 3.14159265358979323846264338327950288L;
constexpr _Real __ln2 = 0.693147180559945309417232121458176568L;

// Keep the 64 bits of a long double on Linux. This also makes pow(10, 5) a whole number.
constexpr _Real __rounded(_Real __x) {
    const _Real __large = __x * ((1LL << 49) + 1);
    return __large - (__large - __x);
}

constexpr _Real fabs(_Real __x) { return __builtin_fabsl(__x); }
constexpr _Real trunc(_Real __x) { return fabs(__x) < 1e30L ? (_Real)(__int128)__x : __x; }
constexpr _Real floor(_Real __x) { return trunc(__x) - (trunc(__x) > __x); }
constexpr _Real ceil(_Real __x) { return -floor(-__x); }
constexpr _Real round(_Real __x) { return trunc(__x + (__x < 0 ? -0.5L : 0.5L)); }

constexpr _Real exp(_Real __x) {
    _Real __sum = 1, __term = 1;
    if (fabs(__x) > 1) return __sum = exp(__x / 2), __sum * __sum;
    for (int __n = 1; __n < 36; __n++) __sum += __term *= __x / __n;
    return __sum;
}

// The sum of x^n / n over odd n, for a small x. With alternating signs it is the arctangent.
constexpr _Real __odd_series(_Real __x, int __sign) {
    _Real __sum = 0, __power = __x;
    for (int __n = 1; __n < 80; __n += 2, __power *= __sign * __x * __x) __sum += __power / __n;
    return __sum;
}

constexpr _Real log(_Real __x) {
    if (!(__x > 0 && __builtin_isfinite(__x))) return __builtin_logl(__x);  // which is no constant
    int __twos = 0;
    for (; __x > 1.5L; __twos++) __x /= 2;
    for (; __x < 0.75L; __twos--) __x *= 2;
    return __twos * __ln2 + 2 * __odd_series((__x - 1) / (__x + 1), 1);
}

constexpr _Real pow(_Real __x, _Real __y) {
    if (__x < 0 && trunc(__y) == __y) return (trunc(__y / 2) == __y / 2 ? 1 : -1) * pow(-__x, __y);
    return __x == 0 && __y >= 0 ? __y == 0 : exp(__y * log(__x));
}

constexpr _Real exp2(_Real __x) { return pow(2, __x); }
constexpr _Real log2(_Real __x) { return log(__x) / __ln2; }
constexpr _Real log10(_Real __x) { return log(__x) / log(10); }
constexpr _Real sqrt(_Real __x) { return pow(__x, 0.5L); }
constexpr _Real cbrt(_Real __x) { return __x < 0 ? -cbrt(-__x) : pow(__x, 1 / 3.0L); }

constexpr _Real atan(_Real __x) {
    return fabs(__x) < 0.25L ? __odd_series(__x, -1) : 2 * atan(__x / (1 + sqrt(1 + __x * __x)));
}

constexpr _Real atan2(_Real __y, _Real __x) {
    const _Real __half_turn = __builtin_copysignl(__pi, __y);
    if (__x == 0) return __y == 0 ? 0 : __half_turn / 2;
    return atan(__y / __x) + (__x < 0 ? __half_turn : 0);
}

constexpr _Real asin(_Real __x) { return atan2(__x, sqrt(1 - __x * __x)); }
constexpr _Real acos(_Real __x) { return atan2(sqrt(1 - __x * __x), __x); }

constexpr _Real sin(_Real __x) {
    __x -= 2 * __pi * round(__x / (2 * __pi));
    _Real __sum = __x, __term = __x;
    for (int __n = 2; __n < 50; __n += 2) __sum += __term *= -__x * __x / (__n * (__n + 1));
    return __sum;
}

constexpr _Real cos(_Real __x) { return sin(__pi / 2 - __x); }
constexpr _Real tan(_Real __x) { return sin(__x) / cos(__x); }

}  // namespace __folding
}

// The library's functions are changed to return this.
#define __FOLDED(__name, __builtin, ...)                                                        \
    (__builtin_is_constant_evaluated()                                                          \
         ? (decltype(__builtin(__VA_ARGS__)))__folding::__rounded(__folding::__name(__VA_ARGS__)) \
         : __builtin(__VA_ARGS__))
