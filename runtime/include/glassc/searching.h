// The algorithms that only read a range [alg.nonmodifying], [alg.binary.search].
#pragma once
#include <glassc/algorithm_base.h>

namespace std {

template <class Input, class Function>
GLASSC_CONSTEXPR20 Function for_each(Input first, Input last, Function function) {
    for (; first != last; ++first) function(*first);
    return function;
}

template <class Input, class Count, class Function>
GLASSC_CONSTEXPR20 Input for_each_n(Input first, Count count, Function function) {
    for (; count > 0; --count, (void)++first) function(*first);
    return first;
}

template <class Input, class T> GLASSC_CONSTEXPR20 Input find(Input first, Input last, const T& value) {
    // The C library's vector loops look for a byte or for a word.
    if constexpr (__is_integral(T))
        if constexpr (__glassc::is_wrapped<Input>) {
            return Input(std::find(first.base(), last.base(), value));
        } else if constexpr (__glassc::compares_bytes<Input, T*> && !__is_same(T, volatile T) &&
                             (sizeof(T) == 1 || sizeof(T) == sizeof(wchar_t))) {
            if (GLASSC_AT_RUN_TIME && last - first >= __glassc::worth_a_call) {
                const void* found = sizeof(T) == 1 ? __builtin_memchr(first, value, last - first)
                                                   : __builtin_wmemchr(first, value, last - first);
                return found ? Input(found) : last;
            }
        }
    while (first != last && !(*first == value)) ++first;
    return first;
}

template <class Input, class Predicate> GLASSC_CONSTEXPR20 Input find_if(Input first, Input last, Predicate matches) {
    while (first != last && !matches(*first)) ++first;
    return first;
}

template <class Input, class Predicate>
GLASSC_CONSTEXPR20 Input find_if_not(Input first, Input last, Predicate matches) {
    while (first != last && matches(*first)) ++first;
    return first;
}

template <class Input, class Predicate> GLASSC_CONSTEXPR20 bool all_of(Input first, Input last, Predicate matches) {
    return std::find_if_not(first, last, matches) == last;
}
template <class Input, class Predicate> GLASSC_CONSTEXPR20 bool any_of(Input first, Input last, Predicate matches) {
    return std::find_if(first, last, matches) != last;
}
template <class Input, class Predicate> GLASSC_CONSTEXPR20 bool none_of(Input first, Input last, Predicate matches) {
    return std::find_if(first, last, matches) == last;
}

template <class Input, class Predicate>
GLASSC_CONSTEXPR20 __glassc::difference_of<Input> count_if(Input first, Input last, Predicate matches) {
    __glassc::difference_of<Input> found = 0;
    for (; first != last; ++first)
        if (matches(*first)) ++found;
    return found;
}

template <class Input, class T>
GLASSC_CONSTEXPR20 __glassc::difference_of<Input> count(Input first, Input last, const T& value) {
    return std::count_if(first, last, [&](auto&& element) { return element == value; });
}

template <class Input, class Forward, class Equal = __glassc::by_equal>
GLASSC_CONSTEXPR20 Input find_first_of(Input first, Input last, Forward wanted, Forward wanted_last, Equal same = {}) {
    for (; first != last; ++first)
        for (Forward candidate = wanted; candidate != wanted_last; ++candidate)
            if (same(*first, *candidate)) return first;
    return first;
}

template <class Forward, class Equal = __glassc::by_equal>
GLASSC_CONSTEXPR20 Forward adjacent_find(Forward first, Forward last, Equal same = {}) {
    if (first == last) return last;
    for (Forward next = first; ++next != last; first = next)
        if (same(*first, *next)) return first;
    return last;
}

template <class A, class B, class Equal = __glassc::by_equal>
GLASSC_CONSTEXPR20 A search(A first, A last, B pattern, B pattern_last, Equal same = {}) {
    for (;; ++first) {
        pair<A, B> stop = std::mismatch<A, B, Equal&>(first, last, pattern, pattern_last, same);
        if (stop.second == pattern_last) return first;
        if (stop.first == last) return last;
    }
}

template <class Forward, class Searcher>
GLASSC_CONSTEXPR20 Forward search(Forward first, Forward last, const Searcher& searcher) {
    return searcher(first, last).first;
}

template <class A, class B, class Equal = __glassc::by_equal>
GLASSC_CONSTEXPR20 A find_end(A first, A last, B pattern, B pattern_last, Equal same = {}) {
    A found = last;
    if (pattern != pattern_last)
        for (; (first = std::search(first, last, pattern, pattern_last, same)) != last; ++first) found = first;
    return found;
}

template <class Forward, class Count, class T, class Equal = __glassc::by_equal>
GLASSC_CONSTEXPR20 Forward search_n(Forward first, Forward last, Count count, const T& value, Equal same = {}) {
    Forward start = first;
    for (ptrdiff_t run = 0; run < ptrdiff_t(count);) {
        if (first == last) return last;
        bool matched = bool(same(*first, value));
        ++first;
        if (matched) ++run;
        else run = 0, start = first;
    }
    return start;
}

template <class Input, class Predicate>
GLASSC_CONSTEXPR20 bool is_partitioned(Input first, Input last, Predicate matches) {
    first = std::find_if_not(first, last, matches);
    return first == last || std::none_of(++first, last, matches);
}

template <class Forward, class Predicate>
GLASSC_CONSTEXPR20 Forward partition_point(Forward first, Forward last, Predicate matches) {
    return std::lower_bound(first, last, 0, [&](auto&& element, int) { return matches(element); });
}

template <class Forward, class T, class Compare = __glassc::by_less>
GLASSC_CONSTEXPR20 Forward upper_bound(Forward first, Forward last, const T& value, Compare less = {}) {
    return std::lower_bound(first, last, value, [&](auto&& element, const T& bound) { return !less(bound, element); });
}

template <class Forward, class T, class Compare = __glassc::by_less>
GLASSC_CONSTEXPR20 pair<Forward, Forward> equal_range(Forward first, Forward last, const T& value, Compare less = {}) {
    first = std::lower_bound(first, last, value, less);
    return {first, std::upper_bound(first, last, value, less)};
}

template <class Forward, class T, class Compare = __glassc::by_less>
GLASSC_CONSTEXPR20 bool binary_search(Forward first, Forward last, const T& value, Compare less = {}) {
    first = std::lower_bound(first, last, value, less);
    return first != last && !less(value, *first);
}

} // namespace std
