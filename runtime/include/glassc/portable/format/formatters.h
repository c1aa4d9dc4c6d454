// The formatters of text, numbers and pointers [format.formatter.spec].
#pragma once
#include <glassc/portable/format/spec.h>

namespace std {

namespace __glassc {

template <class T> concept format_character = is_same_v<T, char> || is_same_v<T, wchar_t>;
template <class T>
concept format_integer = is_signed_count<T> || is_unsigned_count<T> || is_among<T, __int128, unsigned __int128>;

inline constexpr const char* text_types = __cplusplus > 202002L ? "s?" : "s";
inline constexpr const char* character_types = __cplusplus > 202002L ? "bBcdoxX?" : "bBcdoxX";

template <class Char>
appender<Char> write_text(const format_spec<Char>& spec, context_of<Char>& context, const Char* units, size_t size,
                          char quote) {
    basic_string<Char>& text = *context.out().text;
    size_t start = text.size();
#if __cplusplus > 202002L
    if (spec.type == '?') __glassc::append_escaped(text, units, size, quote);
    else
#endif
        text.append(units, size);
    if (spec.precision.is_given)
        text.erase(start +
                   __glassc::fit_columns(text.data() + start, text.size() - start, spec.precision.get(context)).units);
    return spec.pad(context, start, '<');
}

// Groups the digits from `first` to `last`, and replaces the point that follows them.
template <class Char> void localize_number(basic_string<Char>& text, size_t first, size_t last, const locale& place) {
    const numpunct<Char>& marks = use_facet<numpunct<Char>>(place);
    if (text[last] == '.') text[last] = marks.decimal_point();
    string groups = marks.grouping();
    for (size_t index = 0;
         groups[index] > 0 && groups[index] != __SCHAR_MAX__ && last - first > size_t(groups[index]);) {
        text.insert(last -= groups[index], 1, marks.thousands_sep());
        index += index + 1 < groups.size();
    }
}

// The first `whole` of the digits come before any point or exponent. Infinity and NaN have none.
template <class Char>
appender<Char> write_number(const format_spec<Char>& spec, context_of<Char>& context, bool is_negative,
                            const char* prefix, const char* digits, size_t size, size_t whole) {
    basic_string<Char>& text = *context.out().text;
    size_t start = text.size();
    if (is_negative) text.push_back('-');
    else if (spec.sign && spec.sign != '-') text.push_back(spec.sign);
    if (*prefix) __glassc::append_ascii(text, prefix);
    size_t first = text.size();
    __glassc::append_ascii(text, digits, size);
    if (spec.type >= 'A' && spec.type <= 'Z')
        for (size_t index = start; index < text.size(); ++index)
            if (text[index] >= 'a') text[index] -= 'a' - 'A';
    if (spec.is_localized) __glassc::localize_number(text, first, first + whole, context.locale());
    if (!spec.pads_with_zeros || spec.align || !whole) return spec.pad(context, start, '>');
    if (size_t wanted = spec.width.get(context), written = text.size() - start; written < wanted)
        text.insert(first, wanted - written, '0');
    return context.out();
}

template <class Char, class Magnitude>
appender<Char> write_integer(const format_spec<Char>& spec, context_of<Char>& context, bool is_negative,
                             Magnitude magnitude) {
    if (spec.type == 'c') {
        if (magnitude > Magnitude(numeric_limits<Char>::max()) + is_negative || (is_negative && !is_signed_v<Char>))
            invalid_format("integer not representable as character");
        Char unit = is_negative ? -magnitude : magnitude;
        return __glassc::write_text(spec, context, &unit, 1, '\'');
    }
    char type = spec.type | ('a' - 'A'), digits[8 * sizeof magnitude], *end = digits + sizeof digits, *at = end;
    int bits = type == 'b' ? 1 : type == 'o' ? 3 : type == 'x' || type == 'p' ? 4 : 0;
    const char* prefix = !spec.is_alternate ? ""
        : bits == 1                         ? "0b"
        : bits == 4                         ? "0x"
        : bits == 3 && magnitude            ? "0"
                                            : "";
    if (bits) do
            *--at = "0123456789abcdef"[size_t(magnitude) & ((1 << bits) - 1)];
        while (magnitude >>= bits);
    else do
            *--at = '0' + magnitude % 10;
        while (magnitude /= 10);
    return __glassc::write_number(spec, context, is_negative, prefix, at, end - at, end - at);
}

// The alternate form always has a point, and keeps zeros up to so many significant digits.
inline void keep_point(string& digits, size_t whole, size_t significant) {
    if (digits[whole] != '.') digits.insert(whole, 1, '.');
    if (!significant) return;
    size_t first = 0, last = whole + 1;
    while (digits[last] && digits[last] != 'e') ++last;
    while (first < last && (digits[first] == '0' || digits[first] == '.')) ++first;
    size_t shown = first == last ? 1 : last - first - (first < whole);
    if (shown < significant) digits.insert(last, significant - shown, '0');
}

template <class Char, class Real>
appender<Char> write_real(const format_spec<Char>& spec, context_of<Char>& context, Real value) {
    bool is_negative = __builtin_signbit(value);
    if (is_negative) value = -value;
    char type = spec.type ? spec.type | ('a' - 'A') : 0;
    bool is_shortest = !spec.precision.is_given && (!type || type == 'a');
    size_t precision = spec.precision.is_given ? spec.precision.get(context) : 6;
    if (precision > __INT_MAX__) invalid_format("invalid width or precision in format-spec");
    chars_format form = type == 'a' ? chars_format::hex
        : type == 'e'               ? chars_format::scientific
        : type == 'f'               ? chars_format::fixed
                                    : chars_format::general;
    string digits;
    for (size_t room = precision + 32;; room += numeric_limits<Real>::max_exponent10) {
        digits.append(room - digits.size(), '\0');
        char *first = digits.data(), *last = first + room;
        to_chars_result result = !is_shortest ? std::to_chars(first, last, value, form, int(precision))
            : type                            ? std::to_chars(first, last, value, form)
                                              : std::to_chars(first, last, value);
        if (result.ec != errc()) continue;
        digits.erase(result.ptr - first);
        break;
    }
    size_t whole = 0;
    if (digits[0] != 'i' && digits[0] != 'n') {
        while (digits[whole] && digits[whole] != '.' && digits[whole] != (type == 'a' ? 'p' : 'e')) ++whole;
        if (spec.is_alternate) keep_point(digits, whole, type == 'g' ? precision + !precision : 0);
    }
    return __glassc::write_number(spec, context, is_negative, "", digits.data(), digits.size(), whole);
}

template <class Char> class text_formatter {
public:
    constexpr const Char* parse(basic_format_parse_context<Char>& context) {
        return spec_.parse(context, ".", text_types);
    }
#if __cplusplus > 202002L
    constexpr void set_debug_format() noexcept { spec_.type = '?'; }
#endif

protected:
    appender<Char> write_(const Char* units, size_t size, context_of<Char>& context) const {
        return __glassc::write_text(spec_, context, units, size, '"');
    }

private:
    format_spec<Char> spec_;
};

template <class Char> struct c_string_formatter : text_formatter<Char> {
    template <class Out> Out format(const Char* text, basic_format_context<Out, Char>& context) const {
        return this->write_(text, char_traits<Char>::length(text), context);
    }
};

template <class Source, class Char> class character_formatter {
public:
    constexpr const Char* parse(basic_format_parse_context<Char>& context) {
        const Char* end = spec_.parse(context, "+#0L", character_types);
        if (!is_number_() && (spec_.sign || spec_.is_alternate || spec_.pads_with_zeros))
            invalid_format("format-spec contains invalid formatting options for 'charT'");
        return end;
    }
    template <class Out> Out format(Source value, basic_format_context<Out, Char>& context) const {
        unsigned long long code = static_cast<make_unsigned_t<Source>>(value);
        Char unit = code;
        return is_number_() ? __glassc::write_integer(spec_, context, false, code)
                            : __glassc::write_text(spec_, context, &unit, 1, '\'');
    }
#if __cplusplus > 202002L
    constexpr void set_debug_format() noexcept { spec_.type = '?'; }
#endif

private:
    constexpr bool is_number_() const { return spec_.type && spec_.type != 'c' && spec_.type != '?'; }

    format_spec<Char> spec_;
};

template <class Char> class pointer_formatter {
public:
    constexpr const Char* parse(basic_format_parse_context<Char>& context) {
        const Char* end = spec_.parse(context, "0", "pP");
        spec_.is_alternate = true;
        if (!spec_.type) spec_.type = 'p';
        return end;
    }
    template <class Out> Out format(const void* pointer, basic_format_context<Out, Char>& context) const {
        return __glassc::write_integer(spec_, context, false, reinterpret_cast<unsigned long long>(pointer));
    }

private:
    format_spec<Char> spec_;
};

} // namespace __glassc

template <__glassc::format_character Char> struct formatter<Char, Char> : __glassc::character_formatter<Char, Char> {};
template <> struct formatter<char, wchar_t> : __glassc::character_formatter<char, wchar_t> {};

template <__glassc::format_character Char> struct formatter<Char*, Char> : __glassc::c_string_formatter<Char> {};
template <__glassc::format_character Char> struct formatter<const Char*, Char> : __glassc::c_string_formatter<Char> {};
template <__glassc::format_character Char, size_t Size>
struct formatter<Char[Size], Char> : __glassc::c_string_formatter<Char> {};

template <__glassc::format_character Char, class Traits, class Allocator>
struct formatter<basic_string<Char, Traits, Allocator>, Char> : __glassc::text_formatter<Char> {
    template <class Out>
    Out format(const basic_string<Char, Traits, Allocator>& text, basic_format_context<Out, Char>& context) const {
        return this->write_(text.data(), text.size(), context);
    }
};

template <__glassc::format_character Char, class Traits>
struct formatter<basic_string_view<Char, Traits>, Char> : __glassc::text_formatter<Char> {
    template <class Out>
    Out format(basic_string_view<Char, Traits> text, basic_format_context<Out, Char>& context) const {
        return this->write_(text.data(), text.size(), context);
    }
};

template <__glassc::format_character Char> struct formatter<void*, Char> : __glassc::pointer_formatter<Char> {};
template <__glassc::format_character Char> struct formatter<const void*, Char> : __glassc::pointer_formatter<Char> {};
template <__glassc::format_character Char> struct formatter<nullptr_t, Char> : __glassc::pointer_formatter<Char> {};

template <__glassc::format_character Char> struct formatter<bool, Char> {
    constexpr const Char* parse(basic_format_parse_context<Char>& context) {
        const Char* end = spec_.parse(context, "+#0L", "bBdosxX");
        if (!is_number_() && (spec_.sign || spec_.is_alternate || spec_.pads_with_zeros))
            __glassc::invalid_format("format-spec contains invalid formatting options for 'bool'");
        return end;
    }
    template <class Out> Out format(bool value, basic_format_context<Out, Char>& context) const {
        if (is_number_()) return __glassc::write_integer(spec_, context, false, static_cast<unsigned long long>(value));
        basic_string<Char>& text = *context.out().text;
        size_t start = text.size();
        if (spec_.is_localized) {
            locale place = context.locale();
            const numpunct<Char>& words = use_facet<numpunct<Char>>(place);
            text.append(value ? words.truename() : words.falsename());
        } else __glassc::append_ascii(text, value ? "true" : "false");
        return spec_.pad(context, start, '<');
    }

private:
    constexpr bool is_number_() const { return spec_.type && spec_.type != 's'; }

    __glassc::format_spec<Char> spec_;
};

template <__glassc::format_integer Integer, __glassc::format_character Char> struct formatter<Integer, Char> {
    constexpr const Char* parse(basic_format_parse_context<Char>& context) {
        return spec_.parse(context, "+#0L", "bBcdoxX");
    }
    template <class Out> Out format(Integer value, basic_format_context<Out, Char>& context) const {
        conditional_t<(sizeof value > 8), unsigned __int128, unsigned long long> bits = value;
        return __glassc::write_integer(spec_, context, value < 0, value < 0 ? -bits : bits);
    }

private:
    __glassc::format_spec<Char> spec_;
};

template <class Real, __glassc::format_character Char> requires __glassc::is_among<Real, float, double, long double>
struct formatter<Real, Char> {
    constexpr const Char* parse(basic_format_parse_context<Char>& context) {
        return spec_.parse(context, "+#0.L", "aAeEfFgG");
    }
    template <class Out> Out format(Real value, basic_format_context<Out, Char>& context) const {
        return __glassc::write_real(spec_, context, value);
    }

private:
    __glassc::format_spec<Char> spec_;
};

} // namespace std
