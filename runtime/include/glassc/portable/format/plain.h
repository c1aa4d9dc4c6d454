// The usual format string, in which each argument is a number or a text and has one `{}`. It needs no formatter and no
// string, so a program that has only such strings compiles just these few functions.
#pragma once
#include <glassc/portable/format/context.h>

namespace std::__glassc {

// Takes all of the text of one call at once.
template <class Char> struct format_sink {
    void (*receive_)(void* target, const text_piece<Char>* first, const text_piece<Char>* last);
    void* target_;
};

template <class Char> void append_pieces(void* text, const text_piece<Char>* first, const text_piece<Char>* last) {
    for (; first != last; ++first) static_cast<basic_string<Char>*>(text)->append(first->units, first->size);
}

template <class T>
inline constexpr bool is_plain_argument = is_count<T, char> ||
    is_among<T, bool, char, float, double, long double, char*, const char*, string, string_view>;
template <size_t Size> inline constexpr bool is_plain_argument<char[Size]> = true;

// Whether its only braces are so many `{}`.
constexpr bool has_plain_fields(const char* at, const char* end, size_t count) {
    for (; at != end; ++at)
        if (*at == '}' || (*at == '{' && (++at == end || *at != '}' || count-- == 0))) return false;
    return count == 0;
}

// Enough for any number in its shortest form.
using number_room = char[40];

inline text_piece<char> decimal_text(bool is_negative, unsigned long long bits, number_room& room) {
    char *end = room + sizeof room, *at = end;
    if (is_negative) bits = -bits;
    do *--at = '0' + bits % 10;
    while (bits /= 10);
    if (is_negative) *--at = '-';
    return {at, size_t(end - at)};
}

template <class T> text_piece<char> plain_text(const T& value, number_room& room) {
    if constexpr (__is_same(T, bool)) return {value ? "true" : "false", size_t(5 - value)};
    else if constexpr (__is_same(T, char)) return {&value, 1};
    else if constexpr (__is_integral(T)) return __glassc::decimal_text(value < 0, value, room);
    else if constexpr (__is_floating_point(T))
        return {room, size_t(std::to_chars(room, room + sizeof room, value).ptr - room)};
    else if constexpr (__is_class(T)) return {value.data(), value.size()};
    else return {value, __builtin_strlen(value)};
}

// Cuts the text at its next field, and leaves the rest two places further on.
inline void cut_at_field(text_piece<char>* text) {
    size_t before = 0;
    while (text->units[before] != '{') ++before;
    text[2] = {text->units + before + 2, text->size - before - 2};
    text->size = before;
}

template <class... Args>
void write_plainly(format_sink<char> sink, const locale*, text_piece<char> pattern, Args&... args) {
    text_piece<char> pieces[2 * sizeof...(Args) + 1], *rest = pieces;
    number_room rooms[sizeof...(Args) + 1], *room = rooms;
    *rest = pattern;
    ((__glassc::cut_at_field(rest), rest[1] = __glassc::plain_text(args, *room++), rest += 2), ...);
    sink.receive_(sink.target_, pieces, rest + 1);
}

} // namespace std::__glassc
