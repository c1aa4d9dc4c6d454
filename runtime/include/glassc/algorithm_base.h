// The algorithms that the containers are built on, and that g++ brings along with any of them:
// copying, filling, comparing, min and max.
#pragma once
#include <glassc/contiguous_iterator.h>
#include <glassc/pair.h>

namespace std {

// As in g++, nearly every header declares it. <cstddef> has its operators.
enum class byte : unsigned char;

namespace __glassc {

// The comparisons of the algorithms that are given none.
struct by_less {
    template <class A, class B> constexpr bool operator()(A&& a, B&& b) const { return bool(a < b); }
};
struct by_equal {
    template <class A, class B> constexpr bool operator()(A&& a, B&& b) const { return bool(a == b); }
};

// Whether assigning from one range to another amounts to memmove.
template <class Input, class Output> inline constexpr bool copies_bytes = false;
template <class From, class To>
inline constexpr bool copies_bytes<From*, To*> = __is_same(const From, const To) && __is_trivially_copyable(To) &&
    __is_trivially_assignable(To&, From&) && !__is_same(To, volatile To);

// Whether two ranges are equal just if their bytes are.
template <class A, class B> inline constexpr bool compares_bytes = false;
template <class A, class B>
inline constexpr bool compares_bytes<A*, B*> = __is_same(const A, const B) && __is_integral(A);

// Repeats the first `done` bytes until there are `total`. The C library's vector loops are what make it fast.
inline void repeat_bytes(char* bytes, size_t done, size_t total) noexcept {
    if (__builtin_memcmp(bytes, bytes + 1, done - 1) == 0) return void(__builtin_memset(bytes, *bytes, total));
    for (size_t step = done; done < total; done += step) {
        if (done <= 8192) step = done; // Beyond that, the source would fall out of the cache.
        __builtin_memcpy(bytes + done, bytes, step < total - done ? step : total - done);
    }
}

// Below this many elements a plain loop is quicker than a call.
inline constexpr ptrdiff_t worth_a_call = 48;

} // namespace __glassc

template <class T> constexpr const T& min(const T& a, const T& b) { return b < a ? b : a; }
template <class T> constexpr const T& max(const T& a, const T& b) { return a < b ? b : a; }
template <class T, class Compare> constexpr const T& min(const T& a, const T& b, Compare less) {
    return less(b, a) ? b : a;
}
template <class T, class Compare> constexpr const T& max(const T& a, const T& b, Compare less) {
    return less(a, b) ? b : a;
}

// Not standard, but g++ has it with every container and programs use it.
template <class T> constexpr T __gcd(T a, T b) { return b != 0 ? std::__gcd<T>(b, a % b) : a; }

template <class A, class B> GLASSC_CONSTEXPR20 void iter_swap(A a, B b) { swap(*a, *b); }

template <class A, class B> GLASSC_CONSTEXPR20 B swap_ranges(A first, A last, B other) {
    for (; first != last; ++first, (void)++other) swap(*first, *other);
    return other;
}

// Defines a pair of algorithms that assign `read(element)`, front to back and back to front.
#define GLASSC_TRANSFER(name, read) \
    template <class Input, class Output> GLASSC_CONSTEXPR20 Output name(Input first, Input last, Output out) { \
        if constexpr (__glassc::is_wrapped<Input>) return std::name(first.base(), last.base(), out); \
        else if constexpr (__glassc::is_wrapped<Output>) return Output(std::name(first, last, out.base())); \
        else { \
            if constexpr (__glassc::copies_bytes<Input, Output>) \
                if (GLASSC_AT_RUN_TIME) { \
                    if (first != last) __builtin_memmove(out, first, (last - first) * sizeof *first); \
                    return out + (last - first); \
                } \
            for (; first != last; ++first, (void)++out) *out = read(*first); \
            return out; \
        } \
    } \
    template <class Input, class Output> \
    GLASSC_CONSTEXPR20 Output name##_backward(Input first, Input last, Output end) { \
        if constexpr (__glassc::copies_bytes<Input, Output>) \
            if (GLASSC_AT_RUN_TIME) return std::name(first, last, end -= last - first), end; \
        while (first != last) *--end = read(*--last); \
        return end; \
    }
GLASSC_TRANSFER(copy, )
GLASSC_TRANSFER(move, std::move)
#undef GLASSC_TRANSFER

template <class Forward, class T> GLASSC_CONSTEXPR20 void fill(Forward first, Forward last, const T& value) {
    if constexpr (__glassc::is_wrapped<Forward>) {
        std::fill(first.base(), last.base(), value);
    } else {
        if constexpr (__glassc::copies_bytes<Forward, Forward> && __is_scalar(T) &&
                      __is_scalar(__remove_reference_t(decltype(*first))))
            if (GLASSC_AT_RUN_TIME && last - first >= __glassc::worth_a_call) {
                *first = value;
                return __glassc::repeat_bytes((char*)first, sizeof *first, (last - first) * sizeof *first);
            }
        for (; first != last; ++first) *first = value;
    }
}

template <class Output, class Count, class T>
GLASSC_CONSTEXPR20 Output fill_n(Output out, Count count, const T& value) {
    for (ptrdiff_t left = count; left > 0; --left, (void)++out) *out = value;
    return out;
}

template <class A, class B, class Equal = __glassc::by_equal>
GLASSC_CONSTEXPR20 pair<A, B> mismatch(A first, A last, B other, Equal same = {}) {
    while (first != last && same(*first, *other)) ++first, (void)++other;
    return {first, other};
}

template <class A, class B, class Equal>
GLASSC_CONSTEXPR20 pair<A, B> mismatch(A first, A last, B other, B other_last, Equal same) {
    while (first != last && other != other_last && same(*first, *other)) ++first, (void)++other;
    return {first, other};
}

template <class A, class B> GLASSC_CONSTEXPR20 pair<A, B> mismatch(A first, A last, B other, B other_last) {
    return std::mismatch(first, last, other, other_last, __glassc::by_equal());
}

template <class A, class B, class Equal = __glassc::by_equal>
constexpr bool equal(A first, A last, B other, Equal same = {}) {
    if constexpr (__glassc::is_wrapped<A> && __glassc::is_wrapped<B>) {
        return std::equal(first.base(), last.base(), other.base(), same);
    } else {
        if constexpr (__glassc::compares_bytes<A, B> && __is_same(Equal, __glassc::by_equal))
            if (!__builtin_is_constant_evaluated() && last - first >= __glassc::worth_a_call)
                return __builtin_memcmp(first, other, (last - first) * sizeof *first) == 0;
        for (; first != last; ++first, (void)++other)
            if (!same(*first, *other)) return false;
        return true;
    }
}

template <class A, class B, class Equal>
GLASSC_CONSTEXPR20 bool equal(A first, A last, B other, B other_last, Equal same) {
    if constexpr (__glassc::is_random_access_iterator<A> && __glassc::is_random_access_iterator<B>) {
        return last - first == other_last - other && std::equal(first, last, other, same);
    } else {
        pair<A, B> stop = std::mismatch(first, last, other, other_last, same);
        return stop.first == last && stop.second == other_last;
    }
}

template <class A, class B> GLASSC_CONSTEXPR20 bool equal(A first, A last, B other, B other_last) {
    return std::equal(first, last, other, other_last, __glassc::by_equal());
}

template <class A, class B, class Compare = __glassc::by_less>
constexpr bool lexicographical_compare(A first, A last, B other, B other_last, Compare less = {}) {
    for (; first != last && other != other_last; ++first, (void)++other) {
        if (less(*first, *other)) return true;
        if (less(*other, *first)) return false;
    }
    return first == last && other != other_last;
}

#if __cplusplus >= 202002L
template <class A, class B, class Compare = compare_three_way>
constexpr auto lexicographical_compare_three_way(A first, A last, B other, B other_last, Compare compare = {})
    -> decltype(compare(*first, *other)) {
    for (; first != last && other != other_last; ++first, (void)++other)
        if (auto order = compare(*first, *other); order != 0) return order;
    return (other == other_last) <=> (first == last);
}
#endif

template <class Forward, class T, class Compare = __glassc::by_less>
GLASSC_CONSTEXPR20 Forward lower_bound(Forward first, Forward last, const T& value, Compare less = {}) {
    for (auto count = std::distance(first, last); count > 0;) {
        auto half = count >> 1;
        Forward middle = std::next(first, half);
        if (less(*middle, value)) {
            first = ++middle;
            count -= half + 1;
        } else {
            count = half;
        }
    }
    return first;
}

} // namespace std
