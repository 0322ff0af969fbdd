// Linked into every program: it speeds up cin, and starts and fails as a program on Linux does.

#include <cstdio>
#include <cstdlib>
#include <iostream>

#include "host.h"

int __gridwork_line, __gridwork_call;

namespace {

// It keeps no characters of its own, so cin can be mixed with scanf and follows freopen.
class StandardInput : public std::streambuf {
    int last = EOF;

    int underflow() override { return ungetc(getc_unlocked(stdin), stdin); }
    int uflow() override { return last = getc_unlocked(stdin); }
    int pbackfail(int character) override {
        return ungetc(character == EOF ? last : character, stdin);
    }
};

// This runs after the library has made cin, and before the program's own constructors.
__attribute__((constructor(101))) void replace_input_buffer() {
    [[clang::no_destroy]] static StandardInput input;
    std::cin.rdbuf(&input);
    std::cin.tie(nullptr);  // Nobody waits for a prompt, and a flush is slow here.
}

}  // namespace

EXPORTED(trap) void gridwork_trap() { __builtin_trap(); }
EXPORTED(line) int gridwork_line() { return __gridwork_line; }
EXPORTED(callLine) int gridwork_call_line() { return __gridwork_call; }

// This only keeps the import, which deepening.js needs, from being dropped by the linker.
EXPORTED(hop) void gridwork_hop(int function) { host::hop(function); }

// A 32-bit long has overflowed, where Linux has 64 bits. A checked build has its own handlers.
struct Place { const char* file; unsigned line; };
#define DOUBTING(name) \
    extern "C" REPLACEABLE void __ubsan_handle_##name(Place* at, void*, void*) { host::doubt(at->line); }
DOUBTING(add_overflow)
DOUBTING(sub_overflow)
DOUBTING(mul_overflow)
DOUBTING(divrem_overflow)
extern "C" REPLACEABLE void __ubsan_handle_negate_overflow(Place* at, void*) { host::doubt(at->line); }

// A main without parameters replaces this. The library's own would link with no main at all.
extern "C" int __main_argc_argv(int, char**);
extern "C" REPLACEABLE int __main_void() {
    static char name[] = "program";
    static char* words[] = {name, nullptr};
    return __main_argc_argv(1, words);
}

extern "C" void abort() { host::abort(); }

// This is what a shell returns for an unknown command, such as "pause".
extern "C" REPLACEABLE int system(const char*) { return 127 << 8; }

extern "C" void __assert_fail(const char* text, const char* file, int line, const char* function) {
    fprintf(stderr, "%s:%d: %s: Assertion `%s' failed.\n", file, line, function, text);
    host::abort();
}
