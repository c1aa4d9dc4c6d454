// What a formatter is given: the text to parse, the arguments, and the place to write [format.formatter], [format.arguments].
#pragma once
#include <glassc/portable/among.h>

#define GLASSC_NO_FORMATTER "an argument cannot be formatted, since its type has no specialization of std::formatter"

namespace std {

class format_error : public runtime_error {
public:
    explicit format_error(const string& what) : runtime_error(what) {}
    explicit format_error(const char* what) : runtime_error(what) {}
};

// Disabled, until it is specialised [format.formatter.spec].
template <class T, class Char = char> struct formatter {
    formatter() = delete;
    formatter(const formatter&) = delete;
    formatter& operator=(const formatter&) = delete;
};

template <class Out, class Char> class basic_format_context;
template <class Context> class basic_format_args;

namespace __glassc {

// Not constexpr, so that a format string that gets here while it is checked does not compile.
[[noreturn]] inline void invalid_format(const char* reason) {
    throw format_error(string("format error: ").append(reason));
}

template <class Char> struct format_writer;

template <class Char> struct text_piece {
    const Char* units;
    size_t size;
};

// Selects the constructors that are only for the library.
struct as_argument {
    explicit as_argument() = default;
};

template <class Char> struct appender {
    using iterator_category = output_iterator_tag;
    using value_type = void;
    using difference_type = ptrdiff_t;
    using pointer = void;
    using reference = void;

    basic_string<Char>* text;

    appender& operator=(Char unit) { return text->push_back(unit), *this; }
    appender& operator*() { return *this; }
    appender& operator++() { return *this; }
    appender operator++(int) { return *this; }
};

template <class Char> using context_of = basic_format_context<appender<Char>, Char>;

template <class T> inline constexpr bool is_signed_count = is_among<T, signed char, short, int, long, long long>;
template <class T>
inline constexpr bool is_unsigned_count =
    is_among<T, unsigned char, unsigned short, unsigned, unsigned long, unsigned long long>;

// Whether an argument of this type can give a width or a precision.
template <class T, class Char> inline constexpr bool is_count = is_signed_count<T> || is_unsigned_count<T>;

template <class T, class Char> inline constexpr bool is_string_of = false;
template <class Char, class Traits> inline constexpr bool is_string_of<basic_string_view<Char, Traits>, Char> = true;
template <class Char, class Traits, class Allocator>
inline constexpr bool is_string_of<basic_string<Char, Traits, Allocator>, Char> = true;

} // namespace __glassc

template <class Char> class basic_format_parse_context {
public:
    using char_type = Char;
    using const_iterator = const Char*;
    using iterator = const_iterator;

    constexpr explicit basic_format_parse_context(basic_string_view<Char> text, size_t count = -1) noexcept
        : begin_(text.data()), end_(begin_ + text.size()), count_(count) {}
    basic_format_parse_context(const basic_format_parse_context&) = delete;
    basic_format_parse_context& operator=(const basic_format_parse_context&) = delete;

    constexpr const_iterator begin() const noexcept { return begin_; }
    constexpr const_iterator end() const noexcept { return end_; }
    constexpr void advance_to(const_iterator at) { begin_ = at; }

    constexpr size_t next_arg_id() {
        check_(next_, is_manual_);
        return next_++;
    }
    constexpr void check_arg_id(size_t id) {
        check_(id, next_ != 0);
        is_manual_ = true;
    }
    constexpr void check_dynamic_spec_integral(size_t id) {
        if (are_counts_ && !are_counts_[id])
            __glassc::invalid_format("argument used for width or precision must be an integer");
    }

    constexpr basic_format_parse_context(__glassc::text_piece<Char> text, size_t count, const bool* are_counts)
        : begin_(text.units), end_(begin_ + text.size), count_(count), are_counts_(are_counts) {}

private:
    constexpr void check_(size_t id, bool is_mixed) const {
        if (is_mixed) __glassc::invalid_format("conflicting indexing style in format string");
        if (__builtin_is_constant_evaluated() && id >= count_)
            __glassc::invalid_format("the format string has a field for which there is no argument");
    }

    const Char *begin_, *end_;
    size_t next_ = 0;
    bool is_manual_ = false;
    // The arguments are known only while the string is checked.
    size_t count_;
    const bool* are_counts_ = nullptr;
};

using format_parse_context = basic_format_parse_context<char>;
using wformat_parse_context = basic_format_parse_context<wchar_t>;

namespace __glassc {

template <class T, class Context, class Formatter = typename Context::template formatter_type<remove_const_t<T>>>
concept formattable_with = semiregular<Formatter> &&
    requires(Formatter& parser, const Formatter& writer, T&& value, Context context,
             basic_format_parse_context<typename Context::char_type> parsed) {
        { parser.parse(parsed) } -> same_as<typename decltype(parsed)::iterator>;
        { writer.format(value, context) } -> same_as<typename Context::iterator>;
    };

// An argument is const to its formatter if that allows it.
template <class T, class Context> struct formatted_as : type_identity<T> {};
template <class T, class Context> requires(!is_const_v<T>) &&
    requires(const typename Context::template formatter_type<T>& writer, const T& value, Context& context) {
    writer.format(value, context);
}
struct formatted_as<T, Context> : type_identity<const T> {};
template <class T, class Context> struct formatted_as<const T, Context> : type_identity<const T> {};

} // namespace __glassc

template <class Context> class basic_format_arg {
    using Char = typename Context::char_type;
    using Formatting = void (*)(const void*, basic_format_parse_context<Char>&, Context&);

public:
    class handle {
    public:
        void format(basic_format_parse_context<Char>& parsed, Context& context) const {
            format_(object_, parsed, context);
        }

    private:
        friend basic_format_arg;
        handle(const void* object, Formatting format) : object_(object), format_(format) {}

        const void* object_;
        Formatting format_;
    };

    basic_format_arg() noexcept {}
    explicit operator bool() const noexcept { return kind_ != Kind::none; }

    template <class Visitor> decltype(auto) visit(Visitor&& visitor) const {
        switch (kind_) {
        case Kind::boolean: return visit_as_<bool, Visitor>(visitor);
        case Kind::character: return visit_as_<Char, Visitor>(visitor);
        case Kind::integer: return visit_as_<int, Visitor>(visitor);
        case Kind::natural: return visit_as_<unsigned, Visitor>(visitor);
        case Kind::long_integer: return visit_as_<long long, Visitor>(visitor);
        case Kind::long_natural: return visit_as_<unsigned long long, Visitor>(visitor);
        case Kind::single: return visit_as_<float, Visitor>(visitor);
        case Kind::real: return visit_as_<double, Visitor>(visitor);
        case Kind::extended: return visit_as_<long double, Visitor>(visitor);
        case Kind::c_string: return visit_as_<const Char*, Visitor>(visitor);
        case Kind::view: return visit_as_<basic_string_view<Char>, Visitor>(visitor);
        case Kind::pointer: return visit_as_<const void*, Visitor>(visitor);
        case Kind::other: {
            handle other(as_<const void*>(), format_);
            return static_cast<Visitor&&>(visitor)(other);
        }
        default: monostate nothing; return static_cast<Visitor&&>(visitor)(nothing);
        }
    }

    // [format.arg]
    template <class T> explicit basic_format_arg(__glassc::as_argument, T& value) noexcept {
        using Plain = remove_const_t<T>;
        if constexpr (is_same_v<Plain, bool>) hold_(Kind::boolean, value);
        else if constexpr (is_same_v<Plain, Char>) hold_(Kind::character, value);
        else if constexpr (is_same_v<Plain, char>) hold_<Char>(Kind::character, static_cast<unsigned char>(value));
        else if constexpr (__glassc::is_signed_count<Plain>) {
            if constexpr (sizeof(T) <= sizeof(int)) hold_<int>(Kind::integer, value);
            else hold_<long long>(Kind::long_integer, value);
        } else if constexpr (__glassc::is_unsigned_count<Plain>) {
            if constexpr (sizeof(T) <= sizeof(int)) hold_<unsigned>(Kind::natural, value);
            else hold_<unsigned long long>(Kind::long_natural, value);
        } else if constexpr (is_same_v<Plain, float>) hold_(Kind::single, value);
        else if constexpr (is_same_v<Plain, double>) hold_(Kind::real, value);
        else if constexpr (is_same_v<Plain, long double>) hold_(Kind::extended, value);
        else if constexpr (__glassc::is_string_of<Plain, Char>)
            hold_(Kind::view, basic_string_view<Char>(value.data(), value.size()));
        else if constexpr (__glassc::is_among<decay_t<T>, Char*, const Char*>)
            hold_<const Char*>(Kind::c_string, value);
        else if constexpr (__glassc::is_among<Plain, void*, const void*, nullptr_t>)
            hold_<const void*>(Kind::pointer, value);
        else {
            using Formatted = typename __glassc::formatted_as<T, Context>::type;
            static_assert(is_default_constructible_v<formatter<Plain, Char>>, GLASSC_NO_FORMATTER);
            ::new (static_cast<void*>(bytes_)) const void*(__builtin_addressof(value));
            kind_ = Kind::other;
            if constexpr (is_default_constructible_v<formatter<Plain, Char>>) format_ = &format_as_<Formatted>;
        }
    }

    // The value as a width or a precision [format.string.std].
    size_t _M_count() const {
        if (kind_ == Kind::natural) return as_<unsigned>();
        if (kind_ == Kind::long_natural) return as_<unsigned long long>();
        if (kind_ == Kind::none) __glassc::invalid_format("invalid arg-id in format string");
        long long count = kind_ == Kind::integer ? as_<int>() : kind_ == Kind::long_integer ? as_<long long>() : -1;
        if (count < 0) __glassc::invalid_format("argument used for width or precision must be a non-negative integer");
        return count;
    }

private:
    friend __glassc::format_writer<Char>;

    enum class Kind : char {
        none,
        boolean,
        character,
        integer,
        natural,
        long_integer,
        long_natural,
        single,
        real,
        extended,
        c_string,
        view,
        pointer,
        other
    };

    template <class T> void hold_(Kind kind, T value) {
        ::new (static_cast<void*>(bytes_)) T(value);
        kind_ = kind;
        format_ = &format_as_<const T>;
    }

    template <class T> const T& as_() const { return *reinterpret_cast<const T*>(bytes_); }

    template <class T, class Visitor> decltype(auto) visit_as_(Visitor& visitor) const {
        T value = as_<T>();
        return static_cast<Visitor&&>(visitor)(value);
    }

    template <class T>
    static void format_as_(const void* object, basic_format_parse_context<Char>& parsed, Context& context) {
        typename Context::template formatter_type<remove_const_t<T>> chosen;
        parsed.advance_to(chosen.parse(parsed));
        const auto& writer = chosen;
        context.advance_to(writer.format(*static_cast<T*>(const_cast<void*>(object)), context));
    }

    void format_field(basic_format_parse_context<Char>& parsed, Context& context) const {
        if (kind_ == Kind::none) __glassc::invalid_format("invalid arg-id in format string");
        format_(kind_ == Kind::other ? as_<const void*>() : bytes_, parsed, context);
    }

    alignas(long double) unsigned char bytes_[sizeof(long double)];
    Formatting format_ = nullptr;
    Kind kind_ = Kind::none;
};

template <class Visitor, class Context>
decltype(auto) visit_format_arg(Visitor&& visitor, basic_format_arg<Context> argument) {
    return argument.visit(static_cast<Visitor&&>(visitor));
}

namespace __glassc {
template <class Context, size_t Count> struct format_arguments {
    basic_format_arg<Context> all[Count + !Count];

    template <class... Args>
    explicit format_arguments(as_argument tag, Args&... args) : all{basic_format_arg<Context>(tag, args)...} {}
};
} // namespace __glassc

template <class Context> class basic_format_args {
public:
    template <size_t Count>
    basic_format_args(const __glassc::format_arguments<Context, Count>& store) noexcept
        : all_(store.all), count_(Count) {}
    basic_format_args(__glassc::as_argument, const basic_format_arg<Context>* all, size_t count) noexcept
        : all_(all), count_(count) {}

    basic_format_arg<Context> get(size_t id) const noexcept {
        return id < count_ ? all_[id] : basic_format_arg<Context>();
    }

private:
    const basic_format_arg<Context>* all_;
    size_t count_;
};

template <class Context, size_t Count>
basic_format_args(__glassc::format_arguments<Context, Count>) -> basic_format_args<Context>;

template <class Out, class Char> class basic_format_context {
public:
    using iterator = Out;
    using char_type = Char;
    template <class T> using formatter_type = formatter<T, Char>;

    basic_format_context(const basic_format_context&) = delete;
    basic_format_context& operator=(const basic_format_context&) = delete;

    basic_format_arg<basic_format_context> arg(size_t id) const noexcept { return args_.get(id); }
    std::locale locale() { return locale_ ? *locale_ : std::locale(); }
    iterator out() { return std::move(out_); }
    void advance_to(iterator out) { out_ = std::move(out); }

private:
    friend __glassc::format_writer<Char>;

    basic_format_context(Out out, basic_format_args<basic_format_context> args, const std::locale* place)
        : out_(out), args_(args), locale_(place) {}

    Out out_;
    basic_format_args<basic_format_context> args_;
    const std::locale* locale_;
};

using format_context = __glassc::context_of<char>;
using wformat_context = __glassc::context_of<wchar_t>;
using format_args = basic_format_args<format_context>;
using wformat_args = basic_format_args<wformat_context>;

template <class Context = format_context, class... Args>
__glassc::format_arguments<Context, sizeof...(Args)> make_format_args(Args&... args) noexcept {
    return __glassc::format_arguments<Context, sizeof...(Args)>(__glassc::as_argument(), args...);
}
template <class... Args>
__glassc::format_arguments<wformat_context, sizeof...(Args)> make_wformat_args(Args&... args) noexcept {
    return std::make_format_args<wformat_context>(args...);
}

#if __cplusplus > 202002L
template <class T, class Char>
concept formattable = __glassc::formattable_with<remove_reference_t<T>, __glassc::context_of<Char>>;
template <class T> inline constexpr bool enable_nonlocking_formatter_optimization = false;
#endif

} // namespace std
