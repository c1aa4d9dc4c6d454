// The algorithms of std::ranges that change only the order [alg.sorting], [alg.reverse], [alg.rotate], [alg.random.shuffle].
#pragma once
#include <glassc/ranges/classic.h>
#include <glassc/ranges/modifying.h>
#include <glassc/shuffling.h>
#include <glassc/stable_sorting.h>

// Calls the algorithm of std on [first, end), or with `middle` between the two.
#define GLASSC_CLASSIC(name, ...) \
    std::name(__glassc::as_classic(first), __glassc::as_classic(end) __VA_OPT__(, ) __VA_ARGS__)
#define GLASSC_CLASSIC_AT(name, ...) \
    std::name(__glassc::as_classic(first), __glassc::as_classic(middle), \
              __glassc::as_classic(end) __VA_OPT__(, ) __VA_ARGS__)
#define GLASSC_CLASSIC_TEST(test) __glassc::classic_test<I>(test, project)

// Declares the overloads of an algorithm that takes a position inside its range, and is followed by the body.
#define GLASSC_WITH_MIDDLE(kind, Result, types, parameters, arguments, ...) \
    template <kind##_range R GLASSC_UNWRAP types, class I = iterator_t<R>, class Found = borrowed_iterator_t<R>> \
    requires(__VA_ARGS__) \
    constexpr GLASSC_UNWRAP Result operator()(R&& range, iterator_t<R> middle GLASSC_UNWRAP parameters) const { \
        return (*this)(ranges::begin(range), std::move(middle), ranges::end(range) GLASSC_UNWRAP arguments); \
    } \
    template <kind##_iterator I, sentinel_for<I> End GLASSC_UNWRAP types, class Found = I> requires(__VA_ARGS__) \
    constexpr GLASSC_UNWRAP Result operator()(I first, I middle, End last GLASSC_UNWRAP parameters) const

namespace std {

namespace ranges {

#define GLASSC_SORTING(name) \
    struct __##name##_fn { \
        GLASSC_BY_ORDER(random_access, (Found), &&permutable<I>) { \
            I end = first + ranges::distance(first, last); \
            GLASSC_CLASSIC(name, GLASSC_CLASSIC_TEST(less)); \
            return end; \
        } \
    }; \
    GLASSC_ALGORITHM(name)
GLASSC_SORTING(sort)
GLASSC_SORTING(stable_sort)
GLASSC_SORTING(push_heap)
GLASSC_SORTING(pop_heap)
GLASSC_SORTING(make_heap)
GLASSC_SORTING(sort_heap)
#undef GLASSC_SORTING

#define GLASSC_SORTING_AT(name, kind) \
    struct __##name##_fn { \
        GLASSC_WITH_MIDDLE(kind, (Found), (, class Relation = ranges::less, class Project = identity), \
                           (, Relation less = {}, Project project = {}), (, std::move(less), std::move(project)), \
                           sortable<I, Relation, Project>) { \
            I end = ranges::next(middle, last); \
            GLASSC_CLASSIC_AT(name, GLASSC_CLASSIC_TEST(less)); \
            return end; \
        } \
    }; \
    GLASSC_ALGORITHM(name)
GLASSC_SORTING_AT(partial_sort, random_access)
GLASSC_SORTING_AT(nth_element, random_access)
GLASSC_SORTING_AT(inplace_merge, bidirectional)
#undef GLASSC_SORTING_AT

template <class I, class Out> using partial_sort_copy_result = in_out_result<I, Out>;
struct __partial_sort_copy_fn {
    GLASSC_TWO_BY_RELATION(input, random_access, (partial_sort_copy_result<Found, OtherFound>), less, less, (), (), (),
                           indirectly_copyable<I, J>&& sortable<J, Relation, OtherProject>&&
                               indirect_strict_weak_order<Relation, GLASSC_BOTH_SEEN>) {
        J out = other;
        for (; first != last && out != other_last; ++first) GLASSC_PUT(*first);
        auto heap = __glassc::as_classic(other), end = __glassc::as_classic(out);
        auto test = __glassc::classic_test<J>(less, other_project);
        std::make_heap(heap, end, test);
        for (; first != last; ++first)
            if (out != other && GLASSC_RELATES(less, project, *first, other_project, *other))
                (void)(*other = *first),
                __glassc::sift_down(heap, 0, out - other, iter_value_t<J>(ranges::iter_move(other)), test);
        std::sort_heap(heap, end, test);
        return {std::move(first), out};
    }
};
GLASSC_ALGORITHM(partial_sort_copy)

#define GLASSC_ORDER_TEST(name, kind) \
    struct __##name##_until_fn { \
        GLASSC_BY_ORDER(kind, (Found)) { \
            I end = ranges::next(first, last); \
            return __glassc::original(GLASSC_CLASSIC(name##_until, GLASSC_CLASSIC_TEST(less))); \
        } \
    }; \
    GLASSC_ALGORITHM(name##_until) \
    struct __##name##_fn { \
        GLASSC_BY_ORDER(kind, (bool)) { \
            return ranges::name##_until(first, last, std::move(less), std::move(project)) == last; \
        } \
    }; \
    GLASSC_ALGORITHM(name)
GLASSC_ORDER_TEST(is_sorted, forward)
GLASSC_ORDER_TEST(is_heap, random_access)
#undef GLASSC_ORDER_TEST

#define GLASSC_PARTITION(name, kind) \
    struct __##name##_fn { \
        GLASSC_BY_TEST(kind, (__glassc::stretch_of<Found>), (), (), (), &&permutable<I>) { \
            I end = ranges::next(first, last); \
            return {__glassc::original(GLASSC_CLASSIC(name, GLASSC_CLASSIC_TEST(matches))), end}; \
        } \
    }; \
    GLASSC_ALGORITHM(name)
GLASSC_PARTITION(partition, forward)
GLASSC_PARTITION(stable_partition, bidirectional)
#undef GLASSC_PARTITION

#define GLASSC_PERMUTATION(name) \
    template <class I> using name##_result = in_found_result<I>; \
    struct __##name##_fn { \
        GLASSC_BY_ORDER(bidirectional, (name##_result<Found>), &&permutable<I>) { \
            I end = ranges::next(first, last); \
            return {end, GLASSC_CLASSIC(name, GLASSC_CLASSIC_TEST(less))}; \
        } \
    }; \
    GLASSC_ALGORITHM(name)
GLASSC_PERMUTATION(next_permutation)
GLASSC_PERMUTATION(prev_permutation)
#undef GLASSC_PERMUTATION

struct __reverse_fn {
    GLASSC_OVER_ONE(bidirectional, (Found), (), (), (), permutable<I>) {
        I end = ranges::next(first, last);
        return GLASSC_CLASSIC(reverse), end;
    }
};
GLASSC_ALGORITHM(reverse)

struct __rotate_fn {
    GLASSC_WITH_MIDDLE(forward, (__glassc::stretch_of<Found>), (), (), (), permutable<I>) {
        I end = ranges::next(middle, last);
        return {__glassc::original(GLASSC_CLASSIC_AT(rotate)), end};
    }
};
GLASSC_ALGORITHM(rotate)

template <class I, class Out> using rotate_copy_result = in_out_result<I, Out>;
struct __rotate_copy_fn {
    GLASSC_WRITING(GLASSC_WITH_MIDDLE, forward, (rotate_copy_result<Found, Out>), indirectly_copyable<I, Out>) {
        auto rest = ranges::copy(middle, last, std::move(out));
        return {rest.in, ranges::copy(first, middle, std::move(rest.out)).out};
    }
};
GLASSC_ALGORITHM(rotate_copy)

struct __shuffle_fn {
    GLASSC_OVER_ONE(random_access, (Found), (, class Generator), (, Generator&& generator), (, generator),
                    permutable<I>&& uniform_random_bit_generator<__remove_reference_t(Generator)>) {
        I end = ranges::next(first, last);
        return GLASSC_CLASSIC(shuffle, generator), end;
    }
};
GLASSC_ALGORITHM(shuffle)

struct __sample_fn {
    GLASSC_OVER_ONE(input, (Out), (, weakly_incrementable Out, class Generator),
                    (, Out out, iter_difference_t<I> count, Generator&& generator),
                    (, std::move(out), count, generator),
                    (forward_iterator<I> || random_access_iterator<Out>) && indirectly_copyable<I, Out> &&
                        uniform_random_bit_generator<__remove_reference_t(Generator)>) {
        if constexpr (forward_iterator<I>)
            return __glassc::sample_among(first, ranges::distance(first, last), std::move(out), count, generator);
        else return __glassc::sample_into(std::move(first), last, out, count, generator);
    }
};
GLASSC_ALGORITHM(sample)

} // namespace ranges

} // namespace std
