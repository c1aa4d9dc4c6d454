// What strings and streams need to know about a type of character [char.traits].
#pragma once

#include <iosfwd>
#include <type_traits>
#if __cplusplus >= 202002L
#include <compare>

#define __cpp_lib_constexpr_char_traits 201811L
#endif

namespace std {

namespace __glassc {

template <class Char> struct character_traits {
    using char_type = Char;
    GLASSC_SINCE_20(using comparison_category = strong_ordering;)
    using int_type = conditional_t<sizeof(Char) == 1 GLASSC_SINCE_20(&&!__is_same(Char, char8_t)), int,
                                   conditional_t<sizeof(Char) == 2, unsigned short, unsigned>>;
    using off_type = streamoff;
    using pos_type = streampos;
    using state_type = mbstate_t;

    static constexpr void assign(Char& to, const Char& from) noexcept { to = from; }
    static constexpr bool eq(const Char& left, const Char& right) noexcept { return left == right; }

    static constexpr bool lt(const Char& left, const Char& right) noexcept {
        if constexpr (__is_same(Char, char)) return (unsigned char)left < (unsigned char)right;
        else return left < right;
    }

    static constexpr int compare(const Char* left, const Char* right, size_t count) {
        if constexpr (__is_same(Char, char)) {
            if (count == 0) return 0;
            // The first character often settles it, without a call.
            int order = (unsigned char)*left - (unsigned char)*right;
            return order ? order : __builtin_memcmp(left, right, count);
        } else {
            for (size_t index = 0; index < count; ++index)
                if (!eq(left[index], right[index])) return lt(left[index], right[index]) ? -1 : 1;
            return 0;
        }
    }

    static constexpr size_t length(const Char* text) {
        if constexpr (__is_same(Char, char)) {
            return __builtin_strlen(text);
        } else {
            size_t count = 0;
            while (!eq(text[count], Char())) ++count;
            return count;
        }
    }

    static constexpr const Char* find(const Char* text, size_t count, const Char& wanted) {
        if constexpr (__is_same(Char, char)) {
            return count == 0 ? nullptr : static_cast<const Char*>(__builtin_memchr(text, wanted, count));
        } else {
            for (; count > 0; --count, ++text)
                if (*text == wanted) return text;
            return nullptr;
        }
    }

    static GLASSC_CONSTEXPR20 Char* move(Char* to, const Char* from, size_t count) {
        if (!GLASSC_AT_RUN_TIME) {
            // A constant expression can tell which comes first only by walking.
            for (size_t index = 0; index < count; ++index)
                if (from + index == to) {
                    while (count-- > 0) to[count] = from[count];
                    return to;
                }
            return copy(to, from, count);
        }
        return count == 0 ? to : static_cast<Char*>(__builtin_memmove(to, from, count * sizeof(Char)));
    }

    static GLASSC_CONSTEXPR20 Char* copy(Char* to, const Char* from, size_t count) {
        if (!GLASSC_AT_RUN_TIME) {
            for (size_t index = 0; index < count; ++index) to[index] = from[index];
            return to;
        }
        return count == 0 ? to : static_cast<Char*>(__builtin_memcpy(to, from, count * sizeof(Char)));
    }

    static GLASSC_CONSTEXPR20 Char* assign(Char* to, size_t count, Char value) {
        for (size_t index = 0; index < count; ++index) to[index] = value;
        return to;
    }

    static constexpr int_type eof() noexcept { return int_type(-1); }
    static constexpr int_type not_eof(const int_type& code) noexcept { return code == eof() ? 0 : code; }
    static constexpr bool eq_int_type(const int_type& left, const int_type& right) noexcept { return left == right; }
    static constexpr Char to_char_type(const int_type& code) noexcept { return Char(code); }

    static constexpr int_type to_int_type(const Char& character) noexcept {
        if constexpr (sizeof(Char) == 1) return (unsigned char)character;
        else return character;
    }
};

} // namespace __glassc

template <class Char> struct char_traits : __glassc::character_traits<Char> {};

// A specialization, as the standard has it: some libraries declare it so themselves.
template <> struct char_traits<char> : __glassc::character_traits<char> {};

} // namespace std
