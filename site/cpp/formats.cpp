// Linked into every program: printf and scanf read their formats as the C library of Linux does.

#include <cstdarg>
#include <cstdio>
#include <cstring>

namespace {

bool is_one_of(char sign, const char* signs) { return sign && strchr(signs, sign); }

// What follows a percent sign, such as 05ld.
struct Conversion {
    const char *flags, *size, *letter;

    explicit Conversion(const char* text) : flags(text) {
        size = flags + strspn(flags, "0123456789#+- '.*I");
        letter = size + strspn(size, "lLqztj");
    }

    bool is_integer() const { return is_one_of(*letter, "diuoxXn"); }
    bool is_real() const { return is_one_of(*letter, "aefgAEFG"); }
    bool is_long() const { return letter > size; }
    bool is_long_real() const { return is_real() && (*size == 'L' || letter > size + 1); }
};

// Give long and size_t 64 bits. In %I64d, Linux sees a flag that does nothing and a width.
char* translated(const char* format, char* result) {
    for (char* to = result; (*to++ = *format);) {
        if (*format++ != '%') continue;
        const Conversion one(format);
        for (; format < one.size; format++) to += (*to = *format) != 'I';
        if (one.is_long_real() || (one.is_long() && one.is_integer())) {
            to = stpcpy(to, one.is_real() ? "L" : "ll");
            format = one.letter;
        }
        if (*format == '%') *to++ = *format++;
    }
    return result;
}

template <class Value> void push(char*& end, Value value) {
    end = __builtin_align_up(end, sizeof value);
    memcpy(end, &value, sizeof value);
    end += sizeof value;
}

}  // namespace

// Every function of either family ends in one of these, as flags.js tells the linker.
#define TRANSLATING(name)                                                               \
    extern "C" int __real_##name(FILE*, const char*, va_list);                          \
    extern "C" int __wrap_##name(FILE* file, const char* format, va_list values) {      \
        char room[2 * strlen(format) + 1];                                              \
        return __real_##name(file, translated(format, room), values);                   \
    }
TRANSLATING(vfprintf)
TRANSLATING(vfscanf)

// Lay the slots out as the format expects them. In WebAssembly, a va_list points at such a layout.
int __print_slots(FILE* file, char* text, size_t size, const char* format, const __slot* slots,
                  int count) {
    long double room[count + 2];
    char* end = reinterpret_cast<char*>(room);
    const __slot* const past = slots + count;
    for (const char* at = format; slots < past && (at = strchr(at, '%')) && at[1];) {
        const Conversion one(at + 1);
        for (at++; at < one.size; at++) {
            if (*at == '*' && slots < past) push<int>(end, slots++->__integer);
        }
        at = one.letter + (*one.letter != '\0');
        if (*one.letter == '%') continue;
        if (one.is_long_real()) push(end, slots->__long_double);
        else if (one.is_real()) push(end, slots->__double);
        else if (one.is_long() && one.is_integer() && *one.letter != 'n') push(end, slots->__integer);
        else push<int>(end, slots->__integer);
        slots++;
    }
    va_list values = reinterpret_cast<va_list>(room);
    return file ? vfprintf(file, format, values) : vsnprintf(text, size, format, values);
}
