// The algorithms of std::ranges that only read [alg.nonmodifying], [alg.binary.search], [alg.min.max].
#pragma once
#include <glassc/ranges/algorithm_base.h>

namespace std::ranges {

#define GLASSC_FIND(name, shape, is_wanted) \
    struct __##name##_fn { \
        shape(input, (Found), (), (), ()) { \
            while (first != last && !is_wanted(first)) ++first; \
            return first; \
        } \
    }; \
    GLASSC_ALGORITHM(name)
GLASSC_FIND(find, GLASSC_BY_VALUE, GLASSC_HAS_VALUE)
GLASSC_FIND(find_if, GLASSC_BY_TEST, GLASSC_MATCHES)
GLASSC_FIND(find_if_not, GLASSC_BY_TEST, !GLASSC_MATCHES)
#undef GLASSC_FIND

// The answer is settled by the first element whose test gives `decisive`.
#define GLASSC_QUANTIFIER(name, decisive, answer) \
    struct __##name##_fn { \
        GLASSC_BY_TEST(input, (bool), (), (), ()) { \
            for (; first != last; ++first) \
                if (GLASSC_MATCHES(first) == decisive) return answer; \
            return !answer; \
        } \
    }; \
    GLASSC_ALGORITHM(name)
GLASSC_QUANTIFIER(all_of, false, false)
GLASSC_QUANTIFIER(any_of, true, true)
GLASSC_QUANTIFIER(none_of, true, false)
#undef GLASSC_QUANTIFIER

#define GLASSC_COUNT(name, shape, is_wanted) \
    struct __##name##_fn { \
        shape(input, (iter_difference_t<I>), (), (), ()) { \
            iter_difference_t<I> found = 0; \
            for (; first != last; ++first) found += is_wanted(first); \
            return found; \
        } \
    }; \
    GLASSC_ALGORITHM(name)
GLASSC_COUNT(count, GLASSC_BY_VALUE, GLASSC_HAS_VALUE)
GLASSC_COUNT(count_if, GLASSC_BY_TEST, GLASSC_MATCHES)
#undef GLASSC_COUNT

template <class I, class Function> using for_each_result = in_fun_result<I, Function>;
struct __for_each_fn {
    GLASSC_OVER_ONE(input, (for_each_result<Found, Function>), (, class Function, class Project = identity),
                    (, Function function, Project project = {}), (, std::move(function), std::move(project)),
                    indirectly_unary_invocable<Function, __glassc::seen<I, Project>>) {
        for (; first != last; ++first) __glassc::call_any(function, __glassc::shown_by(project, *first));
        return {std::move(first), std::move(function)};
    }
};
GLASSC_ALGORITHM(for_each)

template <class I, class Function> using for_each_n_result = in_fun_result<I, Function>;
struct __for_each_n_fn {
    template <input_iterator I, class Project = identity,
              indirectly_unary_invocable<__glassc::seen<I, Project>> Function>
    constexpr for_each_n_result<I, Function> operator()(I first, iter_difference_t<I> count, Function function,
                                                        Project project = {}) const {
        for (; count > 0; --count, (void)++first) __glassc::call_any(function, __glassc::shown_by(project, *first));
        return {std::move(first), std::move(function)};
    }
};
GLASSC_ALGORITHM(for_each_n)

struct __find_first_of_fn {
    GLASSC_TWO_BY_EQUALITY(input, forward, (Found)) {
        for (; first != last; ++first)
            for (J wanted = other; wanted != other_last; ++wanted)
                if (GLASSC_SAME(first, wanted)) return first;
        return first;
    }
};
GLASSC_ALGORITHM(find_first_of)

struct __adjacent_find_fn {
    GLASSC_BY_RELATION(forward, (Found), equal_to, same, (), (), (),
                       indirect_binary_predicate<Relation, __glassc::seen<I, Project>, __glassc::seen<I, Project>>) {
        if (first == last) return first;
        for (I next = first;; first = next) {
            if (++next == last) return next;
            if (GLASSC_RELATES(same, project, *first, project, *next)) return first;
        }
    }
};
GLASSC_ALGORITHM(adjacent_find)

template <class I, class J> using mismatch_result = in_in_result<I, J>;
struct __mismatch_fn {
    GLASSC_TWO_BY_EQUALITY(input, input, (mismatch_result<Found, OtherFound>)) {
        while (first != last && other != other_last && GLASSC_SAME(first, other)) (void)++first, (void)++other;
        return {std::move(first), std::move(other)};
    }
};
GLASSC_ALGORITHM(mismatch)

struct __equal_fn {
    GLASSC_TWO_BY_EQUALITY(input, input, (bool)) {
        if constexpr (sized_sentinel_for<End, I> && sized_sentinel_for<OtherEnd, J>)
            if (last - first != other_last - other) return false;
        for (; first != last && other != other_last; ++first, (void)++other)
            if (!GLASSC_SAME(first, other)) return false;
        return first == last && other == other_last;
    }
};
GLASSC_ALGORITHM(equal)

struct __is_permutation_fn {
    GLASSC_TWO_BY_RELATION(forward, forward, (bool), equal_to, same, (), (), (),
                           indirect_equivalence_relation<Relation, GLASSC_BOTH_SEEN>) {
        if (ranges::distance(first, last) != ranges::distance(other, other_last)) return false;
        while (first != last && GLASSC_SAME(first, other)) (void)++first, (void)++other;
        for (I element = first; element != last; ++element) {
            iter_difference_t<I> surplus = 0;
            for (I ours = first; ours != last; ++ours)
                surplus += GLASSC_RELATES(same, project, *element, project, *ours);
            for (J theirs = other; theirs != other_last; ++theirs) surplus -= GLASSC_SAME(element, theirs);
            if (surplus) return false;
        }
        return true;
    }
};
GLASSC_ALGORITHM(is_permutation)

struct __search_fn {
    GLASSC_TWO_BY_EQUALITY(forward, forward, (__glassc::stretch_of<Found>)) {
        for (;; ++first) {
            I at = first;
            J wanted = other;
            while (wanted != other_last && at != last && GLASSC_SAME(at, wanted)) (void)++at, (void)++wanted;
            if (wanted == other_last) return {first, at};
            if (at == last) return {at, at};
        }
    }
};
GLASSC_ALGORITHM(search)

struct __find_end_fn {
    GLASSC_TWO_BY_EQUALITY(forward, forward, (__glassc::stretch_of<Found>)) {
        I end = ranges::next(first, last);
        subrange<I> found(end, end);
        while (other != other_last) {
            subrange<I> next = ranges::search(first, end, other, other_last, std::ref(same), std::ref(project),
                                              std::ref(other_project));
            if (next.empty()) break;
            (void)(found = next), first = ranges::next(next.begin());
        }
        return found;
    }
};
GLASSC_ALGORITHM(find_end)

struct __search_n_fn {
    GLASSC_BY_RELATION(forward, (__glassc::stretch_of<Found>), equal_to, same, (, class T),
                       (, iter_difference_t<I> count, const T& value), (, count, value),
                       indirect_binary_predicate<Relation, __glassc::seen<I, Project>, const T*>) {
        I start = first;
        for (iter_difference_t<I> run = 0; run < count;) {
            if (first == last) return {first, first};
            run = __glassc::call_any(same, __glassc::shown_by(project, *first), value) ? run + 1 : 0;
            if ((void)++first, run == 0) start = first;
        }
        return {start, first};
    }
};
GLASSC_ALGORITHM(search_n)

struct __is_partitioned_fn {
    GLASSC_BY_TEST(input, (bool), (), (), ()) {
        while (first != last && GLASSC_MATCHES(first)) ++first;
        return first == last || ranges::none_of(std::move(++first), last, std::move(matches), std::move(project));
    }
};
GLASSC_ALGORITHM(is_partitioned)

} // namespace std::ranges

namespace std::__glassc {

// The first position that is not `before` the one sought.
template <class I, class End, class Test> constexpr I bisect(I first, End last, Test is_before) {
    for (auto count = ranges::distance(first, last); count > 0;) {
        I middle = ranges::next(first, count / 2);
        if (is_before(middle)) (void)(first = ++middle), count -= count / 2 + 1;
        else count /= 2;
    }
    return first;
}

} // namespace std::__glassc

namespace std::ranges {

struct __partition_point_fn {
    GLASSC_BY_TEST(forward, (Found), (), (), ()) {
        return __glassc::bisect(first, last, [&](const I& at) { return GLASSC_MATCHES(at); });
    }
};
GLASSC_ALGORITHM(partition_point)

#define GLASSC_BINARY_SEARCH(Result) \
    GLASSC_BY_RELATION(forward, Result, less, less, (, class T), (, const T& value), (, value), \
                       indirect_strict_weak_order<Relation, const T*, __glassc::seen<I, Project>>)
#define GLASSC_LOWER_BOUND \
    __glassc::bisect(first, last, [&](const I& at) -> bool { \
        return __glassc::call_any(less, __glassc::shown_by(project, *at), value); \
    })
#define GLASSC_IS_ABOVE(at) bool(__glassc::call_any(less, value, __glassc::shown_by(project, *at)))
#define GLASSC_UPPER_BOUND __glassc::bisect(first, last, [&](const I& at) { return !GLASSC_IS_ABOVE(at); })
struct __lower_bound_fn {
    GLASSC_BINARY_SEARCH((Found)) { return GLASSC_LOWER_BOUND; }
};
struct __upper_bound_fn {
    GLASSC_BINARY_SEARCH((Found)) { return GLASSC_UPPER_BOUND; }
};
struct __equal_range_fn {
    GLASSC_BINARY_SEARCH((__glassc::stretch_of<Found>)) { return {first = GLASSC_LOWER_BOUND, GLASSC_UPPER_BOUND}; }
};
struct __binary_search_fn {
    GLASSC_BINARY_SEARCH((bool)) { return (first = GLASSC_LOWER_BOUND) != last && !GLASSC_IS_ABOVE(first); }
};
GLASSC_ALGORITHM(lower_bound)
GLASSC_ALGORITHM(upper_bound)
GLASSC_ALGORITHM(equal_range)
GLASSC_ALGORITHM(binary_search)
#undef GLASSC_UPPER_BOUND
#undef GLASSC_IS_ABOVE
#undef GLASSC_LOWER_BOUND
#undef GLASSC_BINARY_SEARCH

struct __lexicographical_compare_fn {
    GLASSC_TWO_BY_ORDER((bool)) {
        for (; first != last && other != other_last; ++first, (void)++other) {
            if (GLASSC_RELATES(less, project, *first, other_project, *other)) return true;
            if (GLASSC_RELATES(less, other_project, *other, project, *first)) return false;
        }
        return first == last && other != other_last;
    }
};
GLASSC_ALGORITHM(lexicographical_compare)

} // namespace std::ranges
