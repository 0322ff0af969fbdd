// Linked into every program: try and throw, which the compiler's own library is built without.
// The names and the tables are those of the Itanium C++ ABI, as LLVM adapts it to WebAssembly.

#include <cxxabi.h>

#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <new>
#include <stdexcept>
#include <typeinfo>

#include "host.h"

asm(".globl __cpp_exception\n.tagtype __cpp_exception i32\n__cpp_exception:");

// Before it calls the personality, a landing pad says here which one it is.
extern "C" {
struct {
    unsigned pad;
    const unsigned char* table;
    int selector;
} __wasm_lpad_context;
}

namespace {

// The library's descriptions of types have these methods, in this order.
struct Type : std::type_info {
    virtual void unused_first() const = 0, unused_second() const = 0;
    virtual bool can_catch(const std::type_info* thrown, void*& adjusted) const = 0;
};

// The thrown object follows this header.
struct alignas(16) Thrown {
    const std::type_info* type;
    void* (*destroy)(void*);
    void* adjusted;  // the object, as the matching handler sees it
    int holders, line;

    bool is_caught_as(const std::type_info* wanted) {
        adjusted = this + 1;
        return !wanted || static_cast<const Type*>(wanted)->can_catch(type, adjusted);
    }
};

struct Handler {
    Thrown* thrown;
    Handler* outer;
};

Thrown* latest;
Handler* handler;

int read_number(const unsigned char*& at, bool is_signed = false) {
    int value = 0, bits = 0;
    do value |= (*at & 127) << bits, bits += 7;
    while (*at++ & 128);
    return is_signed && (at[-1] & 64) ? value - (1 << bits) : value;
}

[[noreturn]] void raise(Thrown* thrown) {
    thrown->holders++;  // It is in flight, until a handler takes it over.
    __builtin_wasm_throw(0, latest = thrown);
}

}  // namespace

// The worker calls this if an exception leaves the program.
[[noreturn]] EXPORTED(terminate) void gridwork_terminate() {
    if (!latest) host::lack_stack();  // The only other exception is the browser's, for its stack.
    __gridwork_line = latest->line;
    const char* name = abi::__cxa_demangle(latest->type->name(), nullptr, nullptr, nullptr);
    fprintf(stderr, "terminate called after throwing an instance of '%s'\n", name);
    if (latest->is_caught_as(&typeid(std::exception))) {
        fprintf(stderr, "  what():  %s\n", static_cast<std::exception*>(latest->adjusted)->what());
    }
    host::abort();
}

[[maybe_unused]] static const auto earlier = std::set_terminate(gridwork_terminate);

extern "C" int _Unwind_CallPersonality(Thrown* thrown) {
    const unsigned char* at = __wasm_lpad_context.table + 2;
    __wasm_lpad_context.selector = 0;
    if (at[-1] == 255) return 0;  // The function has no table of types.
    const int offset = read_number(at);
    const auto types = reinterpret_cast<const std::type_info* const*>(at++ + offset);
    const int length = read_number(at);
    const unsigned char* const actions = at + length;
    int action = 0;
    for (unsigned pad = 0; pad <= __wasm_lpad_context.pad; pad++) {
        read_number(at), action = read_number(at);
    }
    for (at = actions + action - 1; action; at += action) {
        const int index = read_number(at, true);
        const bool is_caught = index > 0 && thrown->is_caught_as(types[-index]);
        if (is_caught) return __wasm_lpad_context.selector = index;
        const unsigned char* next = at;
        action = read_number(next, true);
    }
    return 0;
}

namespace __cxxabiv1 {
extern "C" {

void* __cxa_allocate_exception(size_t size) noexcept {
    return static_cast<Thrown*>(malloc(sizeof(Thrown) + size)) + 1;
}

void __cxa_free_exception(void* object) noexcept { free(static_cast<Thrown*>(object) - 1); }

void __cxa_throw(void* object, std::type_info* type, void* (*destroy)(void*)) {
    raise(new (static_cast<Thrown*>(object) - 1) Thrown{type, destroy, object, 0, __gridwork_line});
}

void __cxa_rethrow() { handler ? raise(handler->thrown) : host::abort(); }

void* __cxa_get_exception_ptr(void* thrown) noexcept {
    return static_cast<Thrown*>(thrown)->adjusted;
}

void* __cxa_begin_catch(void* thrown) noexcept {
    handler = new Handler{static_cast<Thrown*>(thrown), handler};
    return handler->thrown->adjusted;
}

void __cxa_end_catch() {
    const auto [thrown, outer] = *handler;
    delete handler;
    handler = outer;
    if (--thrown->holders) return;
    if (thrown == latest) latest = nullptr;
    if (thrown->destroy) thrown->destroy(thrown + 1);
    free(thrown);
}
}
}  // namespace __cxxabiv1

// The library comes here when one of its checks fails, and where its built part would throw.
[[noreturn]] void library_abort(const char*, ...) asm("_ZNSt3__222__libcpp_verbose_abortEPKcz");
void library_abort(const char* format, ...) {
    char text[1024], name[32] = "", what[256] = "";
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    sscanf(text, "%31s was thrown in -fno-exceptions mode with message \"%255[^\"]", name, what);
    if (!strcmp(name, "invalid_argument")) throw std::invalid_argument(what);
    if (!strcmp(name, "out_of_range")) throw std::out_of_range(what);
    if (!strcmp(name, "length_error")) throw std::length_error(what);
    if (*what) throw std::runtime_error(what);
    fprintf(stderr, "%s\n", text);
    host::abort();
}
