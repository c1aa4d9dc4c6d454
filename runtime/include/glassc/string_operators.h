// The functions outside basic_string: joining, comparing, reading, writing, hashing [string.nonmembers].
#pragma once

#include <glassc/basic_string.h>
#if __cplusplus >= 202002L
#include <glassc/erasure.h>
#endif

#define GLASSC_TEMPLATE template <class Char, class Traits, class Allocator>
#define GLASSC_STRING basic_string<Char, Traits, Allocator>

namespace std {

GLASSC_TEMPLATE GLASSC_CONSTEXPR20 GLASSC_STRING operator+(const GLASSC_STRING& left, const GLASSC_STRING& right) {
    return GLASSC_STRING(left) + right;
}
GLASSC_TEMPLATE GLASSC_CONSTEXPR20 GLASSC_STRING operator+(const GLASSC_STRING& left, const Char* right) {
    return GLASSC_STRING(left) + right;
}
GLASSC_TEMPLATE GLASSC_CONSTEXPR20 GLASSC_STRING operator+(const GLASSC_STRING& left, Char right) {
    return GLASSC_STRING(left) + right;
}

GLASSC_TEMPLATE GLASSC_CONSTEXPR20 GLASSC_STRING operator+(const Char* left, const GLASSC_STRING& right) {
    GLASSC_STRING joined;
    joined.reserve(Traits::length(left) + right.size());
    joined.append(left).append(right);
    return joined;
}

GLASSC_TEMPLATE GLASSC_CONSTEXPR20 GLASSC_STRING operator+(Char left, const GLASSC_STRING& right) {
    return GLASSC_STRING(1, left) + right;
}

// A temporary operand grows into the result.
GLASSC_TEMPLATE GLASSC_CONSTEXPR20 GLASSC_STRING operator+(GLASSC_STRING&& left, const GLASSC_STRING& right) {
    return std::move(left.append(right));
}
GLASSC_TEMPLATE GLASSC_CONSTEXPR20 GLASSC_STRING operator+(GLASSC_STRING&& left, const Char* right) {
    return std::move(left.append(right));
}
GLASSC_TEMPLATE GLASSC_CONSTEXPR20 GLASSC_STRING operator+(GLASSC_STRING&& left, Char right) {
    return std::move(left += right);
}
GLASSC_TEMPLATE GLASSC_CONSTEXPR20 GLASSC_STRING operator+(const GLASSC_STRING& left, GLASSC_STRING&& right) {
    return std::move(right.insert(0, left));
}
GLASSC_TEMPLATE GLASSC_CONSTEXPR20 GLASSC_STRING operator+(const Char* left, GLASSC_STRING&& right) {
    return std::move(right.insert(0, left));
}
GLASSC_TEMPLATE GLASSC_CONSTEXPR20 GLASSC_STRING operator+(Char left, GLASSC_STRING&& right) {
    return std::move(right.insert(0, 1, left));
}

GLASSC_TEMPLATE GLASSC_CONSTEXPR20 GLASSC_STRING operator+(GLASSC_STRING&& left, GLASSC_STRING&& right) {
    size_t size = left.size() + right.size();
    bool only_right_has_room = size > left.capacity() && size <= right.capacity();
    return std::move(only_right_has_room ? right.insert(0, left) : left.append(right));
}

#define GLASSC_COMPARISON(op) \
    GLASSC_TEMPLATE GLASSC_CONSTEXPR20 bool operator op(const GLASSC_STRING& left, \
                                                        const GLASSC_STRING& right) noexcept { \
        /* The sizes can settle an operator that does not ask which string is less. */ \
        if ((0 op 1) == (1 op 0) && left.size() != right.size()) return 0 op 1; \
        return left.compare(right) op 0; \
    } \
    GLASSC_TEMPLATE GLASSC_CONSTEXPR20 bool operator op(const GLASSC_STRING& left, const Char* right) { \
        return left.compare(right) op 0; \
    } \
    GLASSC_TEMPLATE GLASSC_CONSTEXPR20 bool operator op(const Char* left, const GLASSC_STRING& right) { \
        return 0 op right.compare(left); \
    }
GLASSC_EACH_COMPARISON(GLASSC_COMPARISON)
#undef GLASSC_COMPARISON

#if __cplusplus >= 202002L
#define GLASSC_ORDER(Right) \
    GLASSC_TEMPLATE constexpr typename __glassc::text_ordering<Traits>::type operator<=>(const GLASSC_STRING& left, \
                                                                                         Right right) noexcept { \
        return left.compare(right) <=> 0; \
    }
GLASSC_ORDER(const GLASSC_STRING&)
GLASSC_ORDER(const Char*)
#undef GLASSC_ORDER

namespace __glassc {
template <> inline constexpr bool is_plainly_ordered<string> = true;
}

GLASSC_ERASURE((class Char, class Traits, class Allocator), GLASSC_STRING)
#endif

GLASSC_TEMPLATE GLASSC_CONSTEXPR20 void swap(GLASSC_STRING& left, GLASSC_STRING& right) noexcept { left.swap(right); }

GLASSC_TEMPLATE basic_ostream<Char, Traits>& operator<<(basic_ostream<Char, Traits>& out, const GLASSC_STRING& text) {
    return std::__ostream_insert(out, text.data(), text.size());
}

extern template ostream& operator<<(ostream&, const string&);

// These three are in libstdc++.so.
GLASSC_TEMPLATE basic_istream<Char, Traits>& operator>>(basic_istream<Char, Traits>& in, GLASSC_STRING& word);
GLASSC_TEMPLATE basic_istream<Char, Traits>& getline(basic_istream<Char, Traits>& in, GLASSC_STRING& line);
GLASSC_TEMPLATE basic_istream<Char, Traits>& getline(basic_istream<Char, Traits>& in, GLASSC_STRING& line,
                                                     Char delimiter);

GLASSC_TEMPLATE basic_istream<Char, Traits>& getline(basic_istream<Char, Traits>&& in, GLASSC_STRING& line) {
    return std::getline(in, line);
}

GLASSC_TEMPLATE basic_istream<Char, Traits>& getline(basic_istream<Char, Traits>&& in, GLASSC_STRING& line,
                                                     Char delimiter) {
    return std::getline(in, line, delimiter);
}

template <class Char> struct hash<basic_string<Char>> {
    using argument_type = basic_string<Char>;
    using result_type = size_t;

    size_t operator()(const basic_string<Char>& text) const noexcept {
        return __glassc::hash_bytes(text.data(), text.size() * sizeof(Char));
    }
};

inline namespace literals {
inline namespace string_literals {

inline GLASSC_CONSTEXPR20 string operator""s(const char* text, size_t count) { return string(text, count); }
inline GLASSC_CONSTEXPR20 wstring operator""s(const wchar_t* text, size_t count) { return wstring(text, count); }
inline GLASSC_CONSTEXPR20 u16string operator""s(const char16_t* text, size_t count) { return u16string(text, count); }
inline GLASSC_CONSTEXPR20 u32string operator""s(const char32_t* text, size_t count) { return u32string(text, count); }

GLASSC_SINCE_20(constexpr u8string operator""s(const char8_t* text, size_t count) { return u8string(text, count); })
} // namespace string_literals
} // namespace literals
} // namespace std

#undef GLASSC_TEMPLATE
#undef GLASSC_STRING
