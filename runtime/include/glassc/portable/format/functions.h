// Text formatting [format].
//
// All output is appended to one string, so there is one context for each character type, and a field is padded where
// it stands. Each argument carries the function that formats it, so a program compiles only the formatters that it uses.
#pragma once
#include <glassc/portable/format/formatters.h>
#if __cplusplus > 202002L
#include <glassc/portable/format/ranges.h>
#endif

namespace std {

namespace __glassc {

// Hands each run of plain text and each replacement field to the reader [format.string.general].
template <class Char, class Reader>
constexpr void scan_format(basic_format_parse_context<Char>& context, Reader& reader) {
    const Char *at = context.begin(), *end = context.end();
    while (at != end) {
        const Char* text = at;
        while (at != end && *at != '{' && *at != '}') ++at;
        bool is_doubled = end - at > 1 && at[0] == at[1];
        reader.text(text, at - text + is_doubled);
        if (is_doubled) at += 2;
        else if (at != end) {
            if (*at == '}') invalid_format("unmatched '}' in format string");
            if (++at == end) invalid_format("unmatched '{' in format string");
            size_t id = *at == '}' || *at == ':' ? context.next_arg_id() : __glassc::parse_argument_id(at, context);
            if (at == end || (*at != '}' && *at != ':')) invalid_format("invalid arg-id in format string");
            context.advance_to(at + (*at == ':'));
            reader.field(id, context);
            at = context.begin();
            if (at == end || *at++ != '}') invalid_format("unmatched '{' in format string");
        }
    }
}

template <class T, class Char> constexpr void check_field(basic_format_parse_context<Char>& context) {
    static_assert(is_default_constructible_v<formatter<T, Char>>,
                  "std::formatter must be specialized for each type being formatted");
    if constexpr (is_default_constructible_v<formatter<T, Char>>) {
        formatter<T, Char> checked;
        context.advance_to(checked.parse(context));
    }
}

template <class Char> struct format_checker {
    void (*const* checks)(basic_format_parse_context<Char>&);

    constexpr void text(const Char*, size_t) {}
    constexpr void field(size_t id, basic_format_parse_context<Char>& context) { checks[id](context); }
};

template <class Char> struct format_writer {
    context_of<Char> output;

    format_writer(basic_string<Char>& text, basic_format_args<context_of<Char>> args, const locale* place)
        : output(appender<Char>{&text}, args, place) {}

    void text(const Char* start, size_t size) { output.out().text->append(start, size); }
    void field(size_t id, basic_format_parse_context<Char>& context) { output.arg(id).format_field(context, output); }
};

template <class Char>
void append_formatted(basic_string<Char>& text, const locale* place, basic_string_view<Char> pattern,
                      basic_format_args<context_of<Char>> args) {
    basic_format_parse_context<Char> context(pattern);
    format_writer<Char> writer(text, args, place);
    __glassc::scan_format(context, writer);
}

template <class Char>
basic_string<Char> formatted(const locale* place, basic_string_view<Char> pattern,
                             basic_format_args<context_of<Char>> args) {
    basic_string<Char> text;
    __glassc::append_formatted(text, place, pattern, args);
    return text;
}

template <class Out, class Char> Out copy_text(const basic_string<Char>& text, size_t size, Out out) {
    for (const Char *at = text.data(), *end = at + size; at != end; ++at) *out++ = *at;
    return out;
}

template <class Out, class Char>
Out format_through(Out out, const locale* place, basic_string_view<Char> pattern,
                   basic_format_args<context_of<Char>> args) {
    if constexpr (is_same_v<Out, appender<Char>>) {
        __glassc::append_formatted(*out.text, place, pattern, args);
        return out;
    } else {
        basic_string<Char> text = __glassc::formatted(place, pattern, args);
        return __glassc::copy_text(text, text.size(), std::move(out));
    }
}

} // namespace __glassc

template <class Char, class... Args> struct basic_format_string {
    template <class Text> requires convertible_to<const Text&, basic_string_view<Char>>
    consteval basic_format_string(const Text& text) : text_(text) {
        void (*const checks[])(basic_format_parse_context<Char>&) = {
            &__glassc::check_field<remove_cvref_t<Args>, Char>..., nullptr};
        const bool are_counts[] = {__glassc::is_count<remove_cvref_t<Args>, Char>..., false};
        basic_format_parse_context<Char> context(text_, sizeof...(Args), are_counts);
        __glassc::format_checker<Char> checker{checks};
        __glassc::scan_format(context, checker);
    }

    constexpr basic_string_view<Char> get() const noexcept { return text_; }

private:
    basic_string_view<Char> text_;
};

template <class... Args> using format_string = basic_format_string<char, type_identity_t<Args>...>;
template <class... Args> using wformat_string = basic_format_string<wchar_t, type_identity_t<Args>...>;

template <class Out> struct format_to_n_result {
    Out out;
    iter_difference_t<Out> size;
};

namespace __glassc {

template <class Out, class Char>
format_to_n_result<Out> copy_at_most(const basic_string<Char>& text, iter_difference_t<Out> limit, Out out) {
    iter_difference_t<Out> size = text.size();
    return {__glassc::copy_text(text, limit < 0 ? 0 : limit < size ? limit : size, std::move(out)), size};
}

} // namespace __glassc

// [format.functions], for one character type, with or without a locale as the variable arguments declare it.
#define GLASSC_FORMAT_FUNCTIONS(Char, place, ...) \
    [[nodiscard]] inline basic_string<Char> vformat(__VA_ARGS__ basic_string_view<Char> pattern, \
                                                    basic_format_args<__glassc::context_of<Char>> args) { \
        return __glassc::formatted(place, pattern, args); \
    } \
    template <output_iterator<const Char&> Out> \
    Out vformat_to(Out out, __VA_ARGS__ basic_string_view<Char> pattern, \
                   basic_format_args<__glassc::context_of<Char>> args) { \
        return __glassc::format_through(std::move(out), place, pattern, args); \
    } \
    template <class... Args> \
    [[nodiscard]] basic_string<Char> format(__VA_ARGS__ basic_format_string<Char, type_identity_t<Args>...> pattern, \
                                            Args&&... args) { \
        return __glassc::formatted<Char>(place, pattern.get(), \
                                         std::make_format_args<__glassc::context_of<Char>>(args...)); \
    } \
    template <output_iterator<const Char&> Out, class... Args> \
    Out format_to(Out out, __VA_ARGS__ basic_format_string<Char, type_identity_t<Args>...> pattern, Args&&... args) { \
        return __glassc::format_through<Out, Char>(std::move(out), place, pattern.get(), \
                                                   std::make_format_args<__glassc::context_of<Char>>(args...)); \
    } \
    template <output_iterator<const Char&> Out, class... Args> \
    format_to_n_result<Out> format_to_n(Out out, iter_difference_t<Out> limit, \
                                        __VA_ARGS__ basic_format_string<Char, type_identity_t<Args>...> pattern, \
                                        Args&&... args) { \
        auto text = __glassc::formatted<Char>(place, pattern.get(), \
                                              std::make_format_args<__glassc::context_of<Char>>(args...)); \
        return __glassc::copy_at_most(text, limit, std::move(out)); \
    } \
    template <class... Args> \
    [[nodiscard]] size_t formatted_size(__VA_ARGS__ basic_format_string<Char, type_identity_t<Args>...> pattern, \
                                        Args&&... args) { \
        return __glassc::formatted<Char>(place, pattern.get(), \
                                         std::make_format_args<__glassc::context_of<Char>>(args...)) \
            .size(); \
    }

GLASSC_FORMAT_FUNCTIONS(char, nullptr, )
GLASSC_FORMAT_FUNCTIONS(char, &place, const locale& place, )
GLASSC_FORMAT_FUNCTIONS(wchar_t, nullptr, )
GLASSC_FORMAT_FUNCTIONS(wchar_t, &place, const locale& place, )
#undef GLASSC_FORMAT_FUNCTIONS

} // namespace std
