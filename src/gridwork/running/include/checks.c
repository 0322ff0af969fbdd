/* Run-time checks for a compiler that has no library for its sanitizers: MinGW, or the site's.
 *
 * The compiler calls these handlers when a check fails. Each prints one line, with the name of a
 * Fault from judging/crashes.py and its values. This file is valid as both C and C++.
 */
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define UNTRACED __attribute__((no_instrument_function))
#define KEPT_CALLS 64

#ifdef __cplusplus
extern "C" {
#endif

struct gridwork_place { const char *file; uint32_t line, column; };
struct gridwork_type { uint16_t kind, info; char name[1]; };
struct gridwork_check { struct gridwork_place place; const struct gridwork_type *first, *second; };

#ifdef __wasm__
#define print_calls(number) abort() /* the site keeps the line by itself */
#else
#ifdef _WIN32
extern char __ImageBase;
#define CODE_START ((uintptr_t)&__ImageBase + 0x1000) /* Windows loads a program anywhere */
#else
#define CODE_START 0
#endif

/* A debug container only aborts, so the calls in progress are kept in a ring, for addr2line. */
static uintptr_t calls[KEPT_CALLS];
static size_t depth;

UNTRACED void __cyg_profile_func_enter(void *function, void *caller) {
    calls[depth++ % KEPT_CALLS] = (uintptr_t)caller;
}

UNTRACED void __cyg_profile_func_exit(void *function, void *caller) { depth--; }

UNTRACED static void print_calls(int number) {
    size_t at;
    fputs("\ngridwork-calls:", stderr);
    for (at = depth; at > 0 && depth - at < KEPT_CALLS; at--)
        fprintf(stderr, " %lx", (unsigned long)(calls[(at - 1) % KEPT_CALLS] - 1 - CODE_START));
    fputs("\n", stderr);
    fflush(stderr);
    _Exit(1);
}

UNTRACED __attribute__((constructor)) static void start(void) { signal(SIGABRT, print_calls); }
#endif

UNTRACED static void stop(const void *data, const char *fault) {
    const struct gridwork_place *place = (const struct gridwork_place *)data;
    fprintf(stderr, "\ngridwork-check: %s\n", fault);
    if (place) fprintf(stderr, "%s:%u\n", place->file, place->line);
    print_calls(0);
}

/* The site's copy of the library's vector calls this too. */
UNTRACED void __gridwork_bad_index(long index, long size, const void *place) {
    char fault[80];
    sprintf(fault, "BAD_INDEX\tindex=%ld\tsize=%ld", index, size);
    stop(place, fault);
}

UNTRACED void __ubsan_handle_out_of_bounds(void *data, void *value) {
    const struct gridwork_check *check = (const struct gridwork_check *)data;
    const char *bracket = strchr(check->first->name, '[');
    unsigned bits = 1u << (check->second->info >> 1);
    /* A value that is wider than a pointer is passed by its address. */
    long index = bits > 8 * sizeof value ? *(long *)value : (long)(intptr_t)value;
    if (!bracket || !atol(bracket + 1)) stop(data, "OUT_OF_BOUNDS");
    __gridwork_bad_index(bits == 32 ? (int)index : index, atol(bracket + 1), data);
}

#define HANDLER(name, fault, parameters) \
    UNTRACED void __ubsan_handle_##name parameters { stop(data, fault); }
HANDLER(add_overflow, "OVERFLOW", (void *data, void *a, void *b))
HANDLER(sub_overflow, "OVERFLOW", (void *data, void *a, void *b))
HANDLER(mul_overflow, "OVERFLOW", (void *data, void *a, void *b))
HANDLER(shift_out_of_bounds, "OVERFLOW", (void *data, void *a, void *b))
HANDLER(negate_overflow, "OVERFLOW", (void *data, void *a))
HANDLER(divrem_overflow, "DIVISION", (void *data, void *a, void *b))
HANDLER(load_invalid_value, "UNSET", (void *data, void *a))
HANDLER(type_mismatch_v1, "NULL", (void *data, void *a))
HANDLER(missing_return, "NO_RETURN", (void *data))

#ifdef __cplusplus
}
#endif
