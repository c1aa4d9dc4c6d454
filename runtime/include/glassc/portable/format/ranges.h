// The formatters of ranges, tuples and container adaptors [format.range], [format.tuple], [container.adaptors.format].
#pragma once
#include <glassc/portable/format/adaptor_mark.h>
#include <glassc/portable/format/formatters.h>

namespace std {

struct _Bit_reference;

enum class range_format { disabled, map, set, sequence, string, debug_string };

namespace __glassc {

template <class T> inline constexpr bool is_couple = false;
template <class First, class Second> inline constexpr bool is_couple<pair<First, Second>> = true;
template <class First, class Second> inline constexpr bool is_couple<tuple<First, Second>> = true;

template <class Range> using element_of = remove_cvref_t<ranges::range_reference_t<Range>>;

template <class Range> constexpr range_format usual_format_kind() {
    if constexpr (is_same_v<element_of<Range>, Range>) return range_format::disabled;
    else if constexpr (!requires { typename Range::key_type; }) return range_format::sequence;
    else if constexpr (requires { typename Range::mapped_type; } && is_couple<element_of<Range>>)
        return range_format::map;
    else return range_format::set;
}

template <class Range, class Char>
concept const_formattable_range =
    ranges::input_range<const Range> && formattable<ranges::range_reference_t<const Range>, Char>;
template <class Range, class Char>
using formatted_range = conditional_t<const_formattable_range<Range, Char>, const Range, Range>;

template <class Char, char... Units> inline constexpr Char spelling[] = {Units..., 0};

template <class Formatter> constexpr void prefer_debug_format(Formatter& element) {
    if constexpr (requires { element.set_debug_format(); }) element.set_debug_format();
}

// What stands around and between the elements.
template <class Char> class punctuation {
public:
    constexpr void set_separator(basic_string_view<Char> separator) noexcept { separator_ = separator; }
    constexpr void set_brackets(basic_string_view<Char> opening, basic_string_view<Char> closing) noexcept {
        opening_ = opening, closing_ = closing;
    }

protected:
    constexpr punctuation(const Char* opening, const Char* closing) : opening_(opening, 1), closing_(closing, 1) {}

    size_t open_(context_of<Char>& context) const {
        return context.out().text->append(opening_).size() - opening_.size();
    }
    void separate_(context_of<Char>& context) const { context.out().text->append(separator_); }
    appender<Char> close_(context_of<Char>& context, size_t start) const {
        context.out().text->append(closing_);
        return spec_.pad(context, start, '<');
    }

    format_spec<Char> spec_;

private:
    basic_string_view<Char> opening_, closing_, separator_{spelling<Char, ',', ' '>, 2};
};

template <class Formatter, class Char> constexpr void show_as_entry(Formatter& couple, Char) {
    couple.set_brackets({}, {});
    couple.set_separator(spelling<Char, ':', ' '>);
}

template <class Char, class... Elements> class tuple_formatter : public punctuation<Char> {
public:
    constexpr tuple_formatter() : punctuation<Char>(spelling<Char, '('>, spelling<Char, ')'>) {}

    constexpr const Char* parse(basic_format_parse_context<Char>& context) {
        const Char* end = this->spec_.parse(context, ":", sizeof...(Elements) == 2 ? "mn" : "n");
        if (this->spec_.type == 'm') __glassc::show_as_entry(*this, Char());
        if (this->spec_.type == 'n') this->set_brackets({}, {});
        context.advance_to(end);
        std::apply([&](auto&... each) { ((each.parse(context), __glassc::prefer_debug_format(each)), ...); },
                   elements_);
        return end;
    }

protected:
    template <class Tuple, size_t... Index>
    appender<Char> write_(Tuple& values, context_of<Char>& context, index_sequence<Index...>) const {
        size_t start = this->open_(context);
        ((Index ? this->separate_(context) : void(),
          std::get<Index>(elements_).format(std::get<Index>(values), context)),
         ...);
        return this->close_(context, start);
    }

private:
    tuple<formatter<remove_cvref_t<Elements>, Char>...> elements_;
};

template <class Tuple, class Char, class... Elements>
using formatted_tuple = conditional_t<(formattable<const Elements, Char> && ...), const Tuple, Tuple>;

template <class Range, class Char>
appender<Char> write_as_text(const format_spec<Char>& spec, context_of<Char>& context, Range& range) {
    basic_string<Char> text;
    for (Char unit : range) text.push_back(unit);
    return __glassc::write_text(spec, context, text.data(), text.size(), '"');
}

} // namespace __glassc

template <class Range> inline constexpr auto format_kind = nullptr;
template <ranges::input_range Range> requires same_as<Range, remove_cvref_t<Range>>
inline constexpr range_format format_kind<Range> = __glassc::usual_format_kind<Range>();

template <class T, class Char = char> requires same_as<remove_cvref_t<T>, T> && formattable<T, Char>
class range_formatter : public __glassc::punctuation<Char> {
public:
    constexpr range_formatter()
        : __glassc::punctuation<Char>(__glassc::spelling<Char, '['>, __glassc::spelling<Char, ']'>) {}

    constexpr formatter<T, Char>& underlying() noexcept { return element_; }
    constexpr const formatter<T, Char>& underlying() const noexcept { return element_; }

    constexpr const Char* parse(basic_format_parse_context<Char>& context) {
        auto& spec = this->spec_;
        const Char *at = spec.parse_options(context, ":"), *end = context.end();
        if constexpr (is_same_v<T, Char>) {
            bool is_escaped = end - at > 1 && at[1] == 's' && spec.take(at, end, '?', "?");
            if (spec.take(at, end, 's', "s")) {
                spec.type = is_escaped ? '?' : 's';
                return spec.finish(at, end);
            }
        }
        bool is_bare = spec.take(at, end, 'n', "n"),
             is_map = spec.take(at, end, 'm', __glassc::is_couple<T> ? "m" : "");
        bool has_element_options = spec.take(at, end, ':', ":");
        context.advance_to(has_element_options ? at : spec.finish(at, end));
        at = element_.parse(context);
        if (!has_element_options) __glassc::prefer_debug_format(element_);
        if constexpr (__glassc::is_couple<T>)
            if (is_map) {
                this->set_brackets(__glassc::spelling<Char, '{'>, __glassc::spelling<Char, '}'>);
                this->set_separator(__glassc::spelling<Char, ',', ' '>);
                __glassc::show_as_entry(element_, Char());
            }
        if (is_bare) this->set_brackets({}, {});
        return spec.finish(at, end);
    }

    template <ranges::input_range Range, class Out>
    requires formattable<ranges::range_reference_t<Range>, Char> && same_as<__glassc::element_of<Range>, T>
    Out format(Range&& range, basic_format_context<Out, Char>& context) const {
        if constexpr (is_same_v<T, Char>)
            if (this->spec_.type) return __glassc::write_as_text(this->spec_, context, range);
        size_t start = this->open_(context);
        auto at = ranges::begin(range);
        auto end = ranges::end(range);
        for (bool is_first = true; at != end; ++at, is_first = false) {
            if (!is_first) this->separate_(context);
            auto&& value = *at;
            element_.format(value, context);
        }
        return this->close_(context, start);
    }

private:
    formatter<T, Char> element_;
};

template <ranges::input_range Range, __glassc::format_character Char>
requires(format_kind<Range> != range_format::disabled) && formattable<ranges::range_reference_t<Range>, Char> &&
    (!__glassc::is_string_of<Range, char>) && (!is_same_v<remove_extent_t<Range>, char>)
struct formatter<Range, Char> {
private:
    using Formatted = __glassc::formatted_range<Range, Char>;
    static constexpr range_format kind_ = format_kind<Range>;
    static constexpr bool is_text_ = kind_ == range_format::string || kind_ == range_format::debug_string;

    conditional_t<is_text_, __glassc::format_spec<Char>, range_formatter<__glassc::element_of<Formatted>, Char>> inner_;

public:
    constexpr formatter() noexcept {
        if constexpr (kind_ == range_format::map || kind_ == range_format::set)
            inner_.set_brackets(__glassc::spelling<Char, '{'>, __glassc::spelling<Char, '}'>);
        if constexpr (kind_ == range_format::map) __glassc::show_as_entry(inner_.underlying(), Char());
    }

    constexpr void set_separator(basic_string_view<Char> separator) noexcept requires(kind_ == range_format::sequence)
    {
        inner_.set_separator(separator);
    }
    constexpr void set_brackets(basic_string_view<Char> opening, basic_string_view<Char> closing) noexcept
        requires(kind_ == range_format::sequence)
    {
        inner_.set_brackets(opening, closing);
    }

    constexpr const Char* parse(basic_format_parse_context<Char>& context) {
        if constexpr (is_text_) {
            const Char* end = inner_.parse(context, ".", __glassc::text_types);
            if constexpr (kind_ == range_format::debug_string) inner_.type = '?';
            return end;
        } else return inner_.parse(context);
    }
    template <class Out> Out format(Formatted& range, basic_format_context<Out, Char>& context) const {
        if constexpr (is_text_) return __glassc::write_as_text(inner_, context, range);
        else return inner_.format(range, context);
    }
};

template <__glassc::format_character Char, formattable<Char> First, formattable<Char> Second>
struct formatter<pair<First, Second>, Char> : __glassc::tuple_formatter<Char, First, Second> {
    template <class Out>
    Out format(__glassc::formatted_tuple<pair<First, Second>, Char, First, Second>& values,
               basic_format_context<Out, Char>& context) const {
        return this->write_(values, context, index_sequence<0, 1>());
    }
};

template <__glassc::format_character Char, formattable<Char>... Elements>
struct formatter<tuple<Elements...>, Char> : __glassc::tuple_formatter<Char, Elements...> {
    template <class Out>
    Out format(__glassc::formatted_tuple<tuple<Elements...>, Char, Elements...>& values,
               basic_format_context<Out, Char>& context) const {
        return this->write_(values, context, index_sequence_for<Elements...>());
    }
};

template <__glassc::format_character Char> struct formatter<_Bit_reference, Char> : formatter<bool, Char> {};

template <class Adaptor, __glassc::format_character Char>
requires __glassc::is_container_adaptor<Adaptor> && formattable<typename Adaptor::container_type, Char>
struct formatter<Adaptor, Char> {
    constexpr const Char* parse(basic_format_parse_context<Char>& context) { return inner_.parse(context); }
    template <class Out> Out format(const Adaptor& adaptor, basic_format_context<Out, Char>& context) const {
        return inner_.format(adaptor.*Opened::container(), context);
    }

private:
    struct Opened : Adaptor {
        static auto container() { return &Opened::c; }
    };

    range_formatter<__glassc::element_of<const typename Adaptor::container_type>, Char> inner_;
};

} // namespace std
