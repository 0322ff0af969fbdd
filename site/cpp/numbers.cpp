// Linked into every program: streams read and print integers ten times faster with this than with
// the library's own code. The linker sends the operators' calls here, as flags.js tells it to.
// An unusual case goes on to the library. Digits are never grouped, whatever the locale says.

#include <charconv>
#include <cstdlib>
#include <istream>
#include <limits>
#include <ostream>
#include <string>

using std::ios, std::istream, std::ostream;

namespace {

bool is_digit(int character) { return character >= '0' && character <= '9'; }
bool is_space(int character) { return character == ' ' || (character >= 9 && character <= 13); }

// Both of these return false if they leave the work to the library.
template <class Number> bool read(istream& stream, Number& number) {
    using Limits = std::numeric_limits<Number>;
    const auto flags = stream.flags() & (ios::basefield | ios::skipws);
    if (!stream.good() || stream.tie() || flags != (ios::dec | ios::skipws)) return false;
    std::streambuf& buffer = *stream.rdbuf();
    int next = buffer.sgetc();
    while (is_space(next)) next = buffer.snextc();
    const bool is_negative = Limits::is_signed && next == '-';
    if (is_negative) next = buffer.snextc();
    else if (!is_digit(next)) return false;

    const bool has_digits = is_digit(next);
    const unsigned long long most = static_cast<unsigned long long>(Limits::max()) + is_negative;
    unsigned long long size = 0;
    bool fits = true;
    for (; is_digit(next); next = buffer.snextc()) {
        const unsigned digit = next - '0';
        fits &= size < most / 10 || (size == most / 10 && digit <= most % 10);
        size = fits ? 10 * size + digit : most;
    }
    number = static_cast<Number>(is_negative ? -size : size);
    if (next == EOF) stream.setstate(ios::eofbit);
    if (!has_digits || !fits) stream.setstate(ios::failbit);
    return true;
}

template <class Number> bool print(ostream& stream, Number number) {
    const auto flags = stream.flags() & (ios::basefield | ios::showpos | ios::unitbuf);
    if (!stream.good() || stream.tie() || stream.width() || flags != ios::dec) return false;
    char text[24];
    const auto length = std::to_chars(text, text + sizeof text, number).ptr - text;
    if (stream.rdbuf()->sputn(text, length) != length) stream.setstate(ios::badbit);
    return true;
}

// The library would take the letters of "12abc" for hexadecimal digits, and then fail.
template <class Real> istream& read_real(istream& stream, Real& number, Real parse(const char*, char**)) {
    if (!istream::sentry(stream)) return stream;
    std::streambuf& buffer = *stream.rdbuf();
    std::string text;
    auto take = [&](std::string_view signs) {
        return signs.contains(buffer.sgetc()) && !(text += buffer.sbumpc()).empty();
    };
    auto take_digits = [&] { while (take("0123456789")) continue; };
    take("+-"), take_digits(), take("."), take_digits();
    if (!text.empty() && take("eE")) take("+-"), take_digits();
    char* end;
    number = parse(text.c_str(), &end);
    const auto state = text.empty() || *end ? ios::failbit : ios::goodbit;
    stream.setstate(buffer.sgetc() == EOF ? state | ios::eofbit : state);
    return stream;
}

}  // namespace

#define READER(letter) "_ZNSt3__213basic_istreamIcNS_11char_traitsIcEEErsER" letter
#define PRINTER(letter) "_ZNSt3__213basic_ostreamIcNS_11char_traitsIcEEElsE" letter

// The letter stands for the type in the linker's names.
#define SPEED_UP(Number, letter)                                                  \
    istream& library_read(istream&, Number&) asm("__real_" READER(letter));       \
    istream& gridwork_read(istream&, Number&) asm("__wrap_" READER(letter));      \
    istream& gridwork_read(istream& stream, Number& number) {                     \
        return read(stream, number) ? stream : library_read(stream, number);      \
    }                                                                             \
    ostream& library_print(ostream&, Number) asm("__real_" PRINTER(letter));      \
    ostream& gridwork_print(ostream&, Number) asm("__wrap_" PRINTER(letter));     \
    ostream& gridwork_print(ostream& stream, Number number) {                     \
        return print(stream, number) ? stream : library_print(stream, number);    \
    }

#define READ_REAL(Real, letter, parse)                                       \
    istream& gridwork_read(istream&, Real&) asm("__wrap_" READER(letter));   \
    istream& gridwork_read(istream& stream, Real& number) { return read_real(stream, number, parse); }

READ_REAL(float, "f", strtof)
READ_REAL(double, "d", strtod)
READ_REAL(long double, "e", strtold)
SPEED_UP(int, "i")
SPEED_UP(unsigned, "j")
SPEED_UP(long, "l")
SPEED_UP(unsigned long, "m")
SPEED_UP(long long, "x")
SPEED_UP(unsigned long long, "y")
