// Conversions between strings and numbers [string.conversions].
#pragma once

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cwchar>
#include <glassc/basic_string.h>

namespace std {
namespace __glassc {

// Reads a number with one of the C library's strto functions, and turns its failures into exceptions.
template <class Number, class Parser, class... Base>
Number parse_number(const char* caller, Parser parse, const string& text, size_t* used, Base... base) {
    int earlier_error = errno;
    errno = 0;
    char* end;
    auto value = parse(text.c_str(), &end, base...);
    if (end == text.c_str()) errno = earlier_error, __throw_invalid_argument(caller);
    if (errno == ERANGE || (__is_same(Number, int) && value != Number(value))) __throw_out_of_range(caller);
    errno = earlier_error;
    if (used) *used = end - text.c_str();
    return value;
}

// Numbers are spelt in ASCII, so any other wide character merely has to end one.
inline const string& narrowed(const string& text) { return text; }
inline string narrowed(const wstring& text) {
    string narrow;
    for (wchar_t character : text) narrow += unsigned(character) < 128 ? char(character) : '?';
    return narrow;
}

inline string decimal_text(unsigned long magnitude, bool is_negative) {
    char digits[21];
    char *end = digits + sizeof digits, *first = end;
    // Each division waits for the last, so it gives two digits.
    for (; magnitude >= 100; magnitude /= 100) {
        unsigned pair = magnitude % 100;
        *--first = '0' + pair % 10, *--first = '0' + pair / 10;
    }
    *--first = '0' + unsigned(magnitude) % 10;
    if (magnitude >= 10) *--first = '0' + unsigned(magnitude) / 10;
    if (is_negative) *--first = '-';
    return string(first, end);
}

inline string fixed_text(long double value) {
    string text(::snprintf(nullptr, 0, "%Lf", value), '\0');
    ::snprintf(text.data(), text.size() + 1, "%Lf", value);
    return text;
}

} // namespace __glassc

inline namespace __cxx11 {

inline string to_string(int value) { return __glassc::decimal_text(value < 0 ? 0ul - value : value, value < 0); }
inline string to_string(long value) { return __glassc::decimal_text(value < 0 ? 0ul - value : value, value < 0); }
inline string to_string(long long value) { return std::to_string(long(value)); }
inline string to_string(unsigned value) { return __glassc::decimal_text(value, false); }
inline string to_string(unsigned long value) { return __glassc::decimal_text(value, false); }
inline string to_string(unsigned long long value) { return __glassc::decimal_text(value, false); }
inline string to_string(float value) { return __glassc::fixed_text(value); }
inline string to_string(double value) { return __glassc::fixed_text(value); }
inline string to_string(long double value) { return __glassc::fixed_text(value); }

template <class Number, class = decltype(std::to_string(Number()))> wstring to_wstring(Number value) {
    string text = std::to_string(value);
    return wstring(text.begin(), text.end());
}

#define GLASSC_INTEGER_PARSER(Text, Number, name, parser) \
    inline Number name(const Text& text, size_t* used = nullptr, int base = 10) { \
        return __glassc::parse_number<Number>(#name, ::parser, __glassc::narrowed(text), used, base); \
    }

#define GLASSC_FLOATING_PARSER(Text, Number, name, parser) \
    inline Number name(const Text& text, size_t* used = nullptr) { \
        return __glassc::parse_number<Number>(#name, ::parser, __glassc::narrowed(text), used); \
    }

#define GLASSC_PARSERS(Text) \
    GLASSC_INTEGER_PARSER(Text, int, stoi, strtol) \
    GLASSC_INTEGER_PARSER(Text, long, stol, strtol) \
    GLASSC_INTEGER_PARSER(Text, long long, stoll, strtoll) \
    GLASSC_INTEGER_PARSER(Text, unsigned long, stoul, strtoul) \
    GLASSC_INTEGER_PARSER(Text, unsigned long long, stoull, strtoull) \
    GLASSC_FLOATING_PARSER(Text, float, stof, strtof) \
    GLASSC_FLOATING_PARSER(Text, double, stod, strtod) \
    GLASSC_FLOATING_PARSER(Text, long double, stold, strtold)

GLASSC_PARSERS(string)
GLASSC_PARSERS(wstring)

#undef GLASSC_PARSERS
#undef GLASSC_FLOATING_PARSER
#undef GLASSC_INTEGER_PARSER

} // namespace __cxx11
} // namespace std
