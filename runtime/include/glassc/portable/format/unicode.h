// Measures and escapes text as UTF-8, or as UTF-32 if it is wide [format.string.std], [format.string.escaped].
#pragma once
#include <glassc/portable/format/unicode_tables.h>

namespace std::__glassc {

inline constexpr char32_t ill_formed = ~char32_t();

// Reads one character. Of an ill-formed sequence, it reads the longest start that could have become one.
constexpr char32_t decode(const char*& at, const char* end) {
    unsigned char lead = *at++;
    if (lead < 0x80) return lead;
    if (lead < 0xc2 || lead > 0xf4) return ill_formed;
    int rest = lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
    unsigned char low = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
    unsigned char high = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
    char32_t code = lead & 0x3f >> rest;
    for (; rest; --rest, low = 0x80, high = 0xbf) {
        if (at == end || static_cast<unsigned char>(*at) < low || static_cast<unsigned char>(*at) > high)
            return ill_formed;
        code = code << 6 | (*at++ & 0x3f);
    }
    return code;
}

constexpr char32_t decode(const wchar_t*& at, const wchar_t*) {
    char32_t code = *at++;
    return code > 0x10ffff || (code >= 0xd800 && code < 0xe000) ? ill_formed : code;
}

inline bool has_property(const char32_t* edges, size_t bytes, char32_t code) {
    if (code < 0x80 || code == ill_formed) return false;
    size_t low = 0, high = bytes / sizeof *edges - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (edges[middle] <= code) low = middle + 1;
        else high = middle;
    }
    return low % 2;
}
#define GLASSC_HAS_PROPERTY(edges, code) has_property(edges, sizeof edges, code)

// Whether a character belongs to the grapheme cluster before it, by the rules of UAX #29 for marks, emoji and flags.
inline bool continues_cluster(char32_t first, char32_t last, size_t length, char32_t code) {
    if (last < 0x20) return last == '\r' && code == '\n';
    if (code < 0x80) return false;
    auto is_flag_half = [](char32_t c) { return c >= 0x1f1e6 && c <= 0x1f1ff; };
    auto is_pictograph = [](char32_t c) { return (c >= 0x2190 && c < 0x2c00) || (c >= 0x1f000 && c < 0x1fb00); };
    return GLASSC_HAS_PROPERTY(joining_edges, code) || (length == 1 && is_flag_half(last) && is_flag_half(code)) ||
        (last == 0x200d && is_pictograph(first) && is_pictograph(code));
}

struct text_extent {
    size_t units, columns;
};

// The longest start of a text that fits into so many columns. A cluster is as wide as its first character.
template <class Char> text_extent fit_columns(const Char* start, size_t size, size_t limit) {
    size_t columns = 0, length = 0;
    char32_t first = 0, last = 0;
    for (const Char *at = start, *end = start + size; at != end; ++length) {
        size_t units = at - start;
        char32_t code = __glassc::decode(at, end);
        if (!continues_cluster(first, last, length, code)) {
            size_t width = 1 + GLASSC_HAS_PROPERTY(wide_edges, code);
            if (columns + width > limit) return {units, columns};
            columns += width, first = code, length = 0;
        }
        last = code;
    }
    return {size, columns};
}

template <class Char> void append_ascii(basic_string<Char>& text, const char* ascii, size_t size) {
    if constexpr (is_same_v<Char, char>) text.append(ascii, size);
    else text.append(ascii, ascii + size);
}
template <class Char> void append_ascii(basic_string<Char>& text, const char* ascii) {
    __glassc::append_ascii(text, ascii, __builtin_strlen(ascii));
}

template <class Char> void append_escaped(basic_string<Char>& text, const Char* at, size_t size, char quote) {
    char escape[16];
    auto append_code = [&](char kind, unsigned code) {
        __glassc::append_ascii(text, escape, __builtin_snprintf(escape, sizeof escape, "\\%c{%x}", kind, code));
    };
    text.push_back(quote);
    // A mark is shown as it is only where there is a character for it to sit on.
    bool has_base = false;
    for (const Char* end = at + size; at != end;) {
        const Char* start = at;
        char32_t code = __glassc::decode(at, end);
        char letter = code == '\t'                    ? 't'
            : code == '\n'                            ? 'n'
            : code == '\r'                            ? 'r'
            : code == '\\' || code == char32_t(quote) ? code
                                                      : 0;
        bool is_shown = !letter && code >= ' ' && code != 0x7f && code != ill_formed &&
            !GLASSC_HAS_PROPERTY(unprintable_edges, code) && (has_base || !GLASSC_HAS_PROPERTY(joining_edges, code));
        if (is_shown) text.append(start, at - start);
        else if (letter) text.push_back('\\'), text.push_back(letter);
        else if (code != ill_formed) append_code('u', code);
        else
            while (start != at) append_code('x', static_cast<make_unsigned_t<Char>>(*start++));
        has_base = is_shown;
    }
    text.push_back(quote);
}

} // namespace std::__glassc
