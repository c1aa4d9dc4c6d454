// The least and the greatest, in std::ranges [alg.min.max], [alg.clamp].
#pragma once
#include <glassc/ranges/algorithm_base.h>

// The overloads for two values, which is followed by its body, and for a braced list.
#define GLASSC_OF_VALUES(Result, FromList) \
    template <copyable T, class Project = identity, \
              indirect_strict_weak_order<__glassc::seen<const T*, Project>> Relation = ranges::less> \
    constexpr FromList operator()(initializer_list<T> values, Relation less = {}, Project project = {}) const { \
        return (*this)(subrange(values), std::move(less), std::move(project)); \
    } \
    template <class T, class Project = identity, \
              indirect_strict_weak_order<__glassc::seen<const T*, Project>> Relation = ranges::less> \
    constexpr Result operator()(const T& a, const T& b, Relation less = {}, Project project = {}) const

// The overload for the values of a `range`.
#define GLASSC_OF_RANGE(Result) \
    template <input_range R, class Project = identity, \
              indirect_strict_weak_order<__glassc::seen<iterator_t<R>, Project>> Relation = ranges::less, \
              class T = range_value_t<R>> \
    requires indirectly_copyable_storable<iterator_t<R>, T*> \
    constexpr Result operator()(R&& range, Relation less = {}, Project project = {}) const

// `beats(a, b)` tells whether a later `a` takes the place of `b`.
#define GLASSC_EXTREME(name, beats) \
    struct __##name##_element_fn { \
        GLASSC_BY_ORDER(forward, (Found)) { \
            I best = first; \
            if (first != last) \
                while (++first != last) \
                    if (beats(*first, *best)) best = first; \
            return best; \
        } \
    }; \
    GLASSC_ALGORITHM(name##_element) \
    struct __##name##_fn { \
        GLASSC_OF_VALUES(const T&, T) { return beats(b, a) ? b : a; } \
        GLASSC_OF_RANGE(T) { \
            auto first = ranges::begin(range); \
            T best(*first); \
            for (auto last = ranges::end(range); ++first != last;) \
                if (auto&& next = *first; beats(next, best)) best = static_cast<decltype(next)>(next); \
            return best; \
        } \
    }; \
    GLASSC_ALGORITHM(name)
#define GLASSC_GREATER(a, b) GLASSC_LESS(b, a)

namespace std::ranges {

GLASSC_EXTREME(min, GLASSC_LESS)
GLASSC_EXTREME(max, GLASSC_GREATER)

// Both take the elements in twos, as std::minmax_element does.
template <class I> using minmax_element_result = min_max_result<I>;
struct __minmax_element_fn {
    GLASSC_BY_ORDER(forward, (minmax_element_result<Found>)) {
        I least = first, greatest = first;
        if (first != last) ++first;
        while (first != last) {
            I low = first, high = first;
            if (++first != last) (GLASSC_LESS(*first, *low) ? low : high) = first, (void)++first;
            if (GLASSC_LESS(*low, *least)) least = low;
            if (!GLASSC_LESS(*high, *greatest)) greatest = high;
        }
        return {least, greatest};
    }
};
GLASSC_ALGORITHM(minmax_element)

template <class T> using minmax_result = min_max_result<T>;
struct __minmax_fn {
    GLASSC_OF_VALUES(minmax_result<const T&>, minmax_result<T>) {
        if (GLASSC_LESS(b, a)) return {b, a};
        return {a, b};
    }
    GLASSC_OF_RANGE(minmax_result<T>) {
        auto first = ranges::begin(range);
        auto last = ranges::end(range);
        T start(*first);
        minmax_result<T> found{start, std::move(start)};
        while (++first != last) {
            T earlier(*first);
            if (++first == last) {
                if (GLASSC_LESS(earlier, found.min)) found.min = std::move(earlier);
                else if (!GLASSC_LESS(earlier, found.max)) found.max = std::move(earlier);
                break;
            }
            T later(*first);
            bool falls = GLASSC_LESS(later, earlier);
            T &low = falls ? later : earlier, &high = falls ? earlier : later;
            if (GLASSC_LESS(low, found.min)) found.min = std::move(low);
            if (!GLASSC_LESS(high, found.max)) found.max = std::move(high);
        }
        return found;
    }
};
GLASSC_ALGORITHM(minmax)

struct __clamp_fn {
    template <class T, class Project = identity,
              indirect_strict_weak_order<__glassc::seen<const T*, Project>> Relation = ranges::less>
    constexpr const T& operator()(const T& value, const T& low, const T& high, Relation less = {},
                                  Project project = {}) const {
        auto&& shown = __glassc::shown_by(project, value);
        if (__glassc::call_any(less, static_cast<decltype(shown)>(shown), __glassc::shown_by(project, low))) return low;
        return __glassc::call_any(less, __glassc::shown_by(project, high), static_cast<decltype(shown)>(shown)) ? high
                                                                                                                : value;
    }
};
GLASSC_ALGORITHM(clamp)

} // namespace std::ranges

#undef GLASSC_GREATER
#undef GLASSC_EXTREME
#undef GLASSC_OF_RANGE
#undef GLASSC_OF_VALUES
