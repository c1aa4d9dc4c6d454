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

// Numbers are chosen by value and found by index, so that a short list comes down to a few comparisons.
#define GLASSC_EXTREME(name, is_better) \
    template <class T, class Compare = __glassc::by_less> constexpr T name(initializer_list<T> values, Compare less = {}) { \
        if constexpr (__is_arithmetic(T) && __is_same(Compare, __glassc::by_less)) { \
            const T* all = values.begin(); \
            __remove_cv(T) best = all[0]; \
            for (size_t index = 1, count = values.size(); index < count; ++index) \
                if (is_better) best = all[index]; \
            return best; \
        } else { \
            return *std::name##_element(values.begin(), values.end(), less); \
        } \
    }
GLASSC_EXTREME(min, all[index] < best)
GLASSC_EXTREME(max, best < all[index])
#undef GLASSC_EXTREME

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
