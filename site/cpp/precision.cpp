// Linked into every program: the C library works these out as doubles, which loses 11 bits of what
// a long double holds on Linux, so that powl(3, 39) would be wrong.

#include <cmath>

#include "host.h"

#define PRECISE(name, is_usual, ...)                                                     \
    REPLACEABLE long double precise_##name(long double x, ##__VA_ARGS__) asm(#name "l"); \
    long double precise_##name(long double x, ##__VA_ARGS__) {                           \
        const double rough = name(ARGUMENTS(double));                                    \
        const bool can_fold = std::isnormal(rough) && is_usual;                          \
        return can_fold ? __folding::__rounded(__folding::name(ARGUMENTS())) : rough;    \
    }

#define ARGUMENTS(Type) Type(x)
PRECISE(exp, true)
PRECISE(log, true)
PRECISE(log2, true)
PRECISE(log10, true)

#undef ARGUMENTS
#define ARGUMENTS(Type) Type(x), Type(y)
PRECISE(pow, std::isfinite(x + y), long double y)
