// Linked into every program: it counts memory, speeds up cin, and fails as a program on Linux does.

#include <malloc.h>

#include <algorithm>
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>

#define IMPORTED(name) __attribute__((import_module("host"), import_name(#name)))
#define EXPORTED(name) __attribute__((export_name(#name)))
#define REPLACEABLE __attribute__((weak))  // A program may define such a name itself.

namespace host {  // See program-worker.js.
IMPORTED(memoryLimit) size_t memory_limit();
[[noreturn]] IMPORTED(passMemoryLimit) void pass_memory_limit();
[[noreturn]] IMPORTED(lackMemory) void lack_memory();
[[noreturn]] IMPORTED(abort) void abort();
IMPORTED(hop) void hop(int function);
}  // namespace host

namespace {

constexpr size_t PAGE = 1 << 16;
size_t held_bytes, most_held_bytes;

[[noreturn]] void die_of(const char* exception, const char* what) {
    fprintf(stderr, "terminate called after throwing an instance of 'std::%s'\n", exception);
    if (*what) fprintf(stderr, "  what():  %s\n", what);
    host::abort();
}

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

EXPORTED(mostHeldBytes) size_t gridwork_most_held_bytes() { return most_held_bytes; }

// This only keeps the import, which deepening.js needs, from being dropped by the linker.
EXPORTED(hop) void gridwork_hop(int function) { host::hop(function); }

REPLACEABLE void* operator new(size_t size) {
    static const size_t limit = host::memory_limit();
    if (size > limit || held_bytes + size > limit) host::pass_memory_limit();
    void* block = malloc(size ? size : 1);
    if (!block) die_of("bad_alloc", "");
    held_bytes += malloc_usable_size(block);
    most_held_bytes = std::max(most_held_bytes, held_bytes);
    return block;
}

REPLACEABLE void operator delete(void* block) noexcept {
    held_bytes -= std::min(held_bytes, malloc_usable_size(block));
    free(block);
}

// The heap may reach twice the limit, since freed blocks are never given back. It grows in large
// steps, since each one is slow.
extern "C" void* sbrk(intptr_t more) {
    static const uint64_t start = uint64_t{PAGE} * __builtin_wasm_memory_size(0);
    static uint64_t top = start, end = start;
    const uint64_t old_top = top;
    top += static_cast<size_t>(more);
    if (top - start > uint64_t{2} * host::memory_limit()) host::pass_memory_limit();
    if (top > end) {
        const auto pages = static_cast<size_t>((top - end + (top - start) / 8) / PAGE + 16);
        if (__builtin_wasm_memory_grow(0, pages) == SIZE_MAX) host::lack_memory();
        end += uint64_t{PAGE} * pages;
    }
    return reinterpret_cast<void*>(old_top);
}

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

// The library comes here when one of its checks fails, and when it would throw an exception.
void std::__libcpp_verbose_abort(const char* format, ...) noexcept {
    char text[1024], what[256] = "";
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    if (char* rest = strstr(text, " was thrown in -fno-exceptions mode")) {
        sscanf(rest, "%*[^\"]\"%255[^\"]", what);
        *rest = '\0';
        die_of(text, what);
    }
    fprintf(stderr, "%s\n", text);
    host::abort();
}
