// The options after a field's colon, and the padding that they ask for [format.string.std].
#pragma once
#include <glassc/portable/format/context.h>
#include <glassc/portable/format/unicode.h>

namespace std::__glassc {

template <class Char> constexpr bool is_one_of(Char unit, const char* choices) {
    while (*choices && *choices != unit) ++choices;
    return *choices;
}

template <class Char> constexpr bool is_at_digit(const Char* at, const Char* end) {
    return at != end && *at >= '0' && *at <= '9';
}

template <class Char> constexpr size_t parse_number(const Char*& at, const Char* end, const char* complaint) {
    if (!__glassc::is_at_digit(at, end)) invalid_format(complaint);
    size_t number = 0;
    while (__glassc::is_at_digit(at, end))
        if ((number = number * 10 + (*at++ - '0')) > __INT_MAX__) invalid_format(complaint);
    return number;
}

template <class Char> constexpr size_t parse_argument_id(const Char*& at, basic_format_parse_context<Char>& context) {
    size_t id = 0;
    if (at != context.end() && *at == '0') ++at;
    else id = __glassc::parse_number(at, context.end(), "invalid arg-id in format string");
    context.check_arg_id(id);
    return id;
}

// A width or a precision.
struct format_count {
    size_t value = 0;
    bool is_given = false, is_argument = false;

    template <class Char> constexpr void parse(const Char*& at, basic_format_parse_context<Char>& context) {
        const Char* end = context.end();
        is_argument = at != end && *at == '{';
        is_given = is_argument || __glassc::is_at_digit(at, end);
        if (is_argument) {
            if (++at == end) invalid_format("unmatched '{' in format string");
            value = *at == '}' ? context.next_arg_id() : __glassc::parse_argument_id(at, context);
            if (at == end || *at++ != '}') invalid_format("invalid arg-id in format string");
            context.check_dynamic_spec_integral(value);
        } else if (is_given) value = __glassc::parse_number(at, end, "invalid width or precision in format-spec");
    }

    template <class Context> size_t get(Context& context) const {
        return is_argument ? context.arg(value)._M_count() : value;
    }
};

template <class Char> struct format_spec {
    Char fill[4] = {' '};
    unsigned char fill_size = 1;
    char align = 0, sign = 0, type = 0;
    bool is_alternate = false, pads_with_zeros = false, is_localized = false;
    format_count width, precision;

    // Reads the fill, the alignment, the width and those `options` that are allowed, of "+#0.L". With ":" among them,
    // a colon is no fill, since it starts the elements' options.
    constexpr const Char* parse_options(basic_format_parse_context<Char>& context, const char* options) {
        const Char *at = context.begin(), *end = context.end();
        if (at == end || *at == '}' || (*at == ':' && __glassc::is_one_of(':', options))) return at;
        const Char* after = at;
        if (__glassc::decode(after, end) != ill_formed && *at != '{' && after != end &&
            __glassc::is_one_of(*after, "<^>"))
            for (fill_size = 0; at != after;) fill[fill_size++] = *at++;
        if (__glassc::is_one_of(*at, "<^>")) align = *at++;
        if (at != end && __glassc::is_one_of(*at, "+- ") && __glassc::is_one_of('+', options)) sign = *at++;
        is_alternate = take(at, end, '#', options);
        pads_with_zeros = take(at, end, '0', options);
        if (at != end && *at == '0') invalid_format("width must be non-zero in format string");
        width.parse(at, context);
        if (take(at, end, '.', options)) {
            precision.parse(at, context);
            if (!precision.is_given)
                invalid_format(at == end ? "missing precision after '.' in format string"
                                         : "invalid precision in format string");
        }
        is_localized = take(at, end, 'L', options);
        return at;
    }

    constexpr const Char* parse(basic_format_parse_context<Char>& context, const char* options, const char* types) {
        const Char *at = parse_options(context, options), *end = context.end();
        if (at != end && __glassc::is_one_of(*at, types)) type = *at++;
        return finish(at, end);
    }

    static constexpr bool take(const Char*& at, const Char* end, char option, const char* options) {
        return at != end && *at == option && __glassc::is_one_of(option, options) && ++at;
    }

    static constexpr const Char* finish(const Char* at, const Char* end) {
        if (at != end && *at != '}') invalid_format("failed to parse format-spec");
        return at;
    }

    // Pads the field that has been written from `start` on.
    appender<Char> pad(context_of<Char>& context, size_t start, char usual_align) const {
        if (!width.is_given) return context.out();
        basic_string<Char>& text = *context.out().text;
        size_t wanted = width.get(context),
               columns = __glassc::fit_columns(text.data() + start, text.size() - start, -1).columns;
        if (columns < wanted) {
            char side = align ? align : usual_align;
            size_t missing = wanted - columns, before = side == '<' ? 0 : side == '^' ? missing / 2 : missing;
            text.insert(start, before * fill_size, fill[0]);
            for (size_t index = 0; index < before * fill_size; ++index) text[start + index] = fill[index % fill_size];
            for (; before < missing; ++before) text.append(fill, fill_size);
        }
        return context.out();
    }
};

} // namespace std::__glassc
