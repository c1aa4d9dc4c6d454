// The least and the greatest of several values [alg.min.max], [alg.clamp].
#pragma once
#include <glassc/algorithm_base.h>
#include <initializer_list>

namespace std {

template <class Forward, class Compare = __glassc::by_less>
constexpr Forward min_element(Forward first, Forward last, Compare less = {}) {
    Forward least = first;
    if (first != last)
        while (++first != last)
            if (less(*first, *least)) least = first;
    return least;
}

template <class Forward, class Compare = __glassc::by_less>
constexpr Forward max_element(Forward first, Forward last, Compare less = {}) {
    Forward greatest = first;
    if (first != last)
        while (++first != last)
            if (less(*greatest, *first)) greatest = first;
    return greatest;
}

// Takes the elements in twos, for three comparisons instead of four. Finds the first least and the last greatest.
template <class Forward, class Compare = __glassc::by_less>
constexpr pair<Forward, Forward> minmax_element(Forward first, Forward last, Compare less = {}) {
    Forward least = first, greatest = first;
    if (first != last) ++first;
    while (first != last) {
        Forward low = first, high = first;
        if (++first != last) {
            (less(*first, *low) ? low : high) = first;
            ++first;
        }
        if (less(*low, *least)) least = low;
        if (!less(*high, *greatest)) greatest = high;
    }
    return {least, greatest};
}

template <class T, class Compare = __glassc::by_less> constexpr T min(initializer_list<T> values, Compare less = {}) {
    return *std::min_element(values.begin(), values.end(), less);
}
template <class T, class Compare = __glassc::by_less> constexpr T max(initializer_list<T> values, Compare less = {}) {
    return *std::max_element(values.begin(), values.end(), less);
}

template <class T, class Compare = __glassc::by_less>
constexpr pair<const T&, const T&> minmax(const T& a, const T& b, Compare less = {}) {
    return less(b, a) ? pair<const T&, const T&>(b, a) : pair<const T&, const T&>(a, b);
}

template <class T, class Compare = __glassc::by_less>
constexpr pair<T, T> minmax(initializer_list<T> values, Compare less = {}) {
    auto found = std::minmax_element(values.begin(), values.end(), less);
    return {*found.first, *found.second};
}

template <class T, class Compare = __glassc::by_less>
constexpr const T& clamp(const T& value, const T& low, const T& high, Compare less = {}) {
    return less(value, low) ? low : less(high, value) ? high : value;
}

} // namespace std
