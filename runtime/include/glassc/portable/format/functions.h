// Text formatting [format].
//
// All output is appended to one string, so there is one context for each character type, and a field is padded where
// it stands. Each argument carries the function that formats it, so a program compiles only the formatters that it uses.
#pragma once
#include <glassc/portable/format/formatters.h>
#include <glassc/portable/format/plain.h>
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
    // The format string's constructor reports a type that has no formatter.
    if constexpr (is_default_constructible_v<formatter<T, Char>>) {
        formatter<T, Char> checked;
        context.advance_to(checked.parse(context));
    } else
        while (context.begin() != context.end() && *context.begin() != '}') context.advance_to(context.begin() + 1);
}

template <class Char> struct format_checker {
    void (*const* checks)(basic_format_parse_context<Char>&);

    constexpr void text(const Char*, size_t) {}
    constexpr void field(size_t id, basic_format_parse_context<Char>& context) { checks[id](context); }
};

template <class Char, class... Args> constexpr void check_format(text_piece<Char> pattern) {
    void (*const checks[])(basic_format_parse_context<Char>&) = {&__glassc::check_field<Args, Char>..., nullptr};
    const bool are_counts[] = {is_count<Args, Char>..., false};
    basic_format_parse_context<Char> context(pattern, sizeof...(Args), are_counts);
    format_checker<Char> checker{checks};
    __glassc::scan_format(context, checker);
}

template <class Char> struct format_writer {
    context_of<Char> output;

    format_writer(basic_string<Char>& text, basic_format_args<context_of<Char>> args, const locale* place)
        : output(appender<Char>{&text}, args, place) {}

    void text(const Char* start, size_t size) { output.out().text->append(start, size); }
    void field(size_t id, basic_format_parse_context<Char>& context) { output.arg(id).format_field(context, output); }
};

template <class Char>
void send_formatted(format_sink<Char> sink, const locale* place, text_piece<Char> pattern,
                    basic_format_args<context_of<Char>> args) {
    basic_string<Char> text;
    basic_format_parse_context<Char> context(pattern, 0, nullptr);
    format_writer<Char> writer(text, args, place);
    __glassc::scan_format(context, writer);
    text_piece<Char> whole{text.data(), text.size()};
    sink.receive_(sink.target_, &whole, &whole + 1);
}

template <class Char, class... Args>
void write_fully(format_sink<Char> sink, const locale* place, text_piece<Char> pattern, Args&... args) {
    using Argument = basic_format_arg<context_of<Char>>;
    const Argument all[] = {Argument(as_argument(), args)..., Argument()};
    __glassc::send_formatted<Char>(sink, place, pattern, {as_argument(), all, sizeof...(Args)});
}

// The text that `write` sends to a sink.
#define GLASSC_GATHERED(Char, text, write, ...) \
    basic_string<Char> text; \
    write({&__glassc::append_pieces<Char>, &text}, __VA_ARGS__)

template <class T, class Char>
concept has_formatter = is_plain_argument<T> || is_default_constructible_v<formatter<T, Char>>;

template <class Out, class Char>
concept takes_units = __is_same(Out, appender<Char>) || output_iterator<Out, const Char&>;

template <class Out, class Char> Out copy_text(const basic_string<Char>& text, size_t size, Out out) {
    if constexpr (is_same_v<Out, appender<Char>>) out.text->append(text.data(), size);
    else
        for (const Char *at = text.data(), *end = at + size; at != end; ++at) *out++ = *at;
    return out;
}

} // namespace __glassc

// The check also chooses the function that writes. Only the chosen one is compiled.
template <class Char, class... Args> struct basic_format_string {
    template <class Text>
    requires(__is_same(__decay(const Text), const Char*)) || convertible_to<const Text&, basic_string_view<Char>>
    consteval basic_format_string(const Text& text) {
        static_assert((__glassc::has_formatter<__remove_cvref(Args), Char> && ...), GLASSC_NO_FORMATTER);
        if constexpr (__is_same(__decay(const Text), const Char*) && __is_same(Char, char))
            pattern_ = {text, __builtin_strlen(text)};
        else {
            basic_string_view<Char> view = text;
            pattern_ = {view.data(), view.size()};
        }
        if constexpr ((__is_same(Char, char) && ... && __glassc::is_plain_argument<__remove_cvref(Args)>))
            if (__glassc::has_plain_fields(pattern_.units, pattern_.units + pattern_.size, sizeof...(Args))) {
                write_ = &__glassc::write_plainly<__remove_reference_t(Args)...>;
                return;
            }
        __glassc::check_format<Char, __remove_cvref(Args)...>(pattern_);
        write_ = &__glassc::write_fully<Char, __remove_reference_t(Args)...>;
    }

    constexpr basic_string_view<Char> get() const noexcept { return {pattern_.units, pattern_.size}; }

    __glassc::text_piece<Char> pattern_;
    void (*write_)(__glassc::format_sink<Char>, const locale*, __glassc::text_piece<Char>, Args&...);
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
        GLASSC_GATHERED(Char, text, __glassc::send_formatted<Char>, place, {pattern.data(), pattern.size()}, args); \
        return text; \
    } \
    template <__glassc::takes_units<Char> Out> \
    Out vformat_to(Out out, __VA_ARGS__ basic_string_view<Char> pattern, \
                   basic_format_args<__glassc::context_of<Char>> args) { \
        GLASSC_GATHERED(Char, text, __glassc::send_formatted<Char>, place, {pattern.data(), pattern.size()}, args); \
        return __glassc::copy_text(text, text.size(), std::move(out)); \
    } \
    template <class... Args> \
    [[nodiscard]] basic_string<Char> format(__VA_ARGS__ basic_format_string<Char, type_identity_t<Args>...> pattern, \
                                            Args&&... args) { \
        GLASSC_GATHERED(Char, text, pattern.write_, place, pattern.pattern_, args...); \
        return text; \
    } \
    template <__glassc::takes_units<Char> Out, class... Args> \
    Out format_to(Out out, __VA_ARGS__ basic_format_string<Char, type_identity_t<Args>...> pattern, Args&&... args) { \
        GLASSC_GATHERED(Char, text, pattern.write_, place, pattern.pattern_, args...); \
        return __glassc::copy_text(text, text.size(), std::move(out)); \
    } \
    template <__glassc::takes_units<Char> Out, class... Args> \
    format_to_n_result<Out> format_to_n(Out out, iter_difference_t<Out> limit, \
                                        __VA_ARGS__ basic_format_string<Char, type_identity_t<Args>...> pattern, \
                                        Args&&... args) { \
        GLASSC_GATHERED(Char, text, pattern.write_, place, pattern.pattern_, args...); \
        return __glassc::copy_at_most(text, limit, std::move(out)); \
    } \
    template <class... Args> \
    [[nodiscard]] size_t formatted_size(__VA_ARGS__ basic_format_string<Char, type_identity_t<Args>...> pattern, \
                                        Args&&... args) { \
        GLASSC_GATHERED(Char, text, pattern.write_, place, pattern.pattern_, args...); \
        return text.size(); \
    }

GLASSC_FORMAT_FUNCTIONS(char, nullptr, )
GLASSC_FORMAT_FUNCTIONS(char, &place, const locale& place, )
GLASSC_FORMAT_FUNCTIONS(wchar_t, nullptr, )
GLASSC_FORMAT_FUNCTIONS(wchar_t, &place, const locale& place, )
#undef GLASSC_FORMAT_FUNCTIONS

} // namespace std
