// The algorithms of std::ranges that write, replace or remove elements [alg.modifying.operations].
#pragma once
#include <glassc/ranges/searching.h>

// The types, parameters and arguments of an algorithm that writes to `out`.
#define GLASSC_WRITING(shape, kind, Result, ...) \
    shape(kind, Result, (, weakly_incrementable Out), (, Out out), (, std::move(out)), __VA_ARGS__)
#define GLASSC_PUT(...) ((void)(*out = __VA_ARGS__), (void)++out)
#define GLASSC_READ(at) *at

namespace std::ranges {

#define GLASSC_TRANSFER(name, allowed, read) \
    template <class I, class Out> using name##_result = in_out_result<I, Out>; \
    struct __##name##_fn { \
        GLASSC_WRITING(GLASSC_OVER_ONE, input, (name##_result<Found, Out>), allowed<I, Out>) { \
            if constexpr (__is_same(I, End) && __glassc::is_plain_position<I> && __glassc::is_plain_position<Out>) { \
                return {last, std::name(first, last, out)}; \
            } else { \
                for (; first != last; ++first) GLASSC_PUT(read(first)); \
                return {std::move(first), std::move(out)}; \
            } \
        } \
    }; \
    GLASSC_ALGORITHM(name) \
    template <class I, class Out> using name##_backward_result = in_out_result<I, Out>; \
    struct __##name##_backward_fn { \
        GLASSC_WRITING(GLASSC_OVER_ONE, bidirectional, (name##_backward_result<Found, Out>), \
                       bidirectional_iterator<Out>&& allowed<I, Out>) { \
            I end = ranges::next(first, last); \
            for (I at = end; at != first;) *--out = read(--at); \
            return {std::move(end), std::move(out)}; \
        } \
    }; \
    GLASSC_ALGORITHM(name##_backward)
GLASSC_TRANSFER(copy, indirectly_copyable, GLASSC_READ)
GLASSC_TRANSFER(move, indirectly_movable, ranges::iter_move)
#undef GLASSC_TRANSFER

template <class I, class Out> using copy_n_result = in_out_result<I, Out>;
struct __copy_n_fn {
    template <input_iterator I, weakly_incrementable Out> requires indirectly_copyable<I, Out>
    constexpr copy_n_result<I, Out> operator()(I first, iter_difference_t<I> count, Out out) const {
        for (; count > 0; --count, (void)++first) GLASSC_PUT(*first);
        return {std::move(first), std::move(out)};
    }
};
GLASSC_ALGORITHM(copy_n)

#define GLASSC_SELECTIVE_COPY(name, shape, is_kept) \
    template <class I, class Out> using name##_result = in_out_result<I, Out>; \
    struct __##name##_fn { \
        GLASSC_WRITING(shape, input, (name##_result<Found, Out>), &&indirectly_copyable<I, Out>) { \
            for (; first != last; ++first) \
                if (is_kept(first)) GLASSC_PUT(*first); \
            return {std::move(first), std::move(out)}; \
        } \
    }; \
    GLASSC_ALGORITHM(name)
GLASSC_SELECTIVE_COPY(copy_if, GLASSC_BY_TEST, GLASSC_MATCHES)
GLASSC_SELECTIVE_COPY(remove_copy_if, GLASSC_BY_TEST, !GLASSC_MATCHES)
GLASSC_SELECTIVE_COPY(remove_copy, GLASSC_BY_VALUE, !GLASSC_HAS_VALUE)
#undef GLASSC_SELECTIVE_COPY

#define GLASSC_REMOVE(name, shape, is_removed) \
    struct __##name##_fn { \
        shape(forward, (__glassc::stretch_of<Found>), (), (), (), &&permutable<I>) { \
            while (first != last && !is_removed(first)) ++first; \
            I out = first; \
            if (first != last) \
                while (++first != last) \
                    if (!is_removed(first)) GLASSC_PUT(ranges::iter_move(first)); \
            return {out, first}; \
        } \
    }; \
    GLASSC_ALGORITHM(name)
GLASSC_REMOVE(remove, GLASSC_BY_VALUE, GLASSC_HAS_VALUE)
GLASSC_REMOVE(remove_if, GLASSC_BY_TEST, GLASSC_MATCHES)
#undef GLASSC_REMOVE

// `Old` and `old` are the template parameter and the parameter that pick the elements.
#define GLASSC_REPLACE(name, copying_name, Old, Parameter, old, picks, ...) \
    struct __##name##_fn { \
        GLASSC_OVER_ONE(input, (Found), (, class Old, class New, class Project = identity), \
                        (, Parameter old, const New& replacement, Project project = {}), \
                        (, old, replacement, std::move(project)), indirectly_writable<I, const New&>&& __VA_ARGS__) { \
            for (; first != last; ++first) \
                if (picks(first)) *first = replacement; \
            return first; \
        } \
    }; \
    GLASSC_ALGORITHM(name) \
    template <class I, class Out> using copying_name##_result = in_out_result<I, Out>; \
    struct __##copying_name##_fn { \
        GLASSC_OVER_ONE(input, (copying_name##_result<Found, Out>), \
                        (, class Old, class New, output_iterator<const New&> Out, class Project = identity), \
                        (, Out out, Parameter old, const New& replacement, Project project = {}), \
                        (, std::move(out), old, replacement, std::move(project)), \
                        indirectly_copyable<I, Out>&& __VA_ARGS__) { \
            for (; first != last; ++first) picks(first) ? GLASSC_PUT(replacement) : GLASSC_PUT(*first); \
            return {std::move(first), std::move(out)}; \
        } \
    }; \
    GLASSC_ALGORITHM(copying_name)
GLASSC_REPLACE(replace, replace_copy, T, const T&, value, GLASSC_HAS_VALUE,
               indirect_binary_predicate<equal_to, __glassc::seen<I, Project>, const T*>)
GLASSC_REPLACE(replace_if, replace_copy_if, Predicate, Predicate, matches, GLASSC_MATCHES,
               indirect_unary_predicate<Predicate, __glassc::seen<I, Project>>)
#undef GLASSC_REPLACE

template <class I, class J> using swap_ranges_result = in_in_result<I, J>;
struct __swap_ranges_fn {
    GLASSC_OVER_TWO(input, input, (swap_ranges_result<Found, OtherFound>), (), (), (), indirectly_swappable<I, J>) {
        for (; first != last && other != other_last; ++first, (void)++other) ranges::iter_swap(first, other);
        return {std::move(first), std::move(other)};
    }
};
GLASSC_ALGORITHM(swap_ranges)

template <class I, class Out> using unary_transform_result = in_out_result<I, Out>;
template <class I, class J, class Out> using binary_transform_result = in_in_out_result<I, J, Out>;
struct __transform_fn {
    GLASSC_OVER_ONE(input, (unary_transform_result<Found, Out>),
                    (, weakly_incrementable Out, copy_constructible Function, class Project = identity),
                    (, Out out, Function function, Project project = {}),
                    (, std::move(out), std::move(function), std::move(project)),
                    indirectly_writable<Out, indirect_result_t<Function&, __glassc::seen<I, Project>>>) {
        for (; first != last; ++first) GLASSC_PUT(__glassc::call_any(function, __glassc::shown_by(project, *first)));
        return {std::move(first), std::move(out)};
    }
    GLASSC_OVER_TWO(input, input, (binary_transform_result<Found, OtherFound, Out>),
                    (, weakly_incrementable Out, copy_constructible Function, class Project = identity,
                     class OtherProject = identity),
                    (, Out out, Function function, Project project = {}, OtherProject other_project = {}),
                    (, std::move(out), std::move(function), std::move(project), std::move(other_project)),
                    indirectly_writable<Out, indirect_result_t<Function&, GLASSC_BOTH_SEEN>>) {
        for (; first != last && other != other_last; ++first, (void)++other)
            GLASSC_PUT(__glassc::call_any(function, __glassc::shown_by(project, *first),
                                          __glassc::shown_by(other_project, *other)));
        return {std::move(first), std::move(other), std::move(out)};
    }
};
GLASSC_ALGORITHM(transform)

// `Source` is the type of what each element is `made` from.
#define GLASSC_FILL(name, Source, Parameter, made, ...) \
    struct __##name##_fn { \
        template <Source, input_or_output_iterator Out, sentinel_for<Out> End> requires __VA_ARGS__ \
        constexpr Out operator()(Out out, End last, Parameter source) const { \
            while (out != last) GLASSC_PUT(made); \
            return out; \
        } \
        template <Source, range R, class Out = iterator_t<R>> requires __VA_ARGS__ \
        constexpr borrowed_iterator_t<R> operator()(R&& all, Parameter source) const { \
            return (*this)(GLASSC_BOUNDS(all), std::move(source)); \
        } \
    }; \
    GLASSC_ALGORITHM(name) \
    struct __##name##_n_fn { \
        template <Source, input_or_output_iterator Out> requires __VA_ARGS__ \
        constexpr Out operator()(Out out, iter_difference_t<Out> count, Parameter source) const { \
            for (; count > 0; --count) GLASSC_PUT(made); \
            return out; \
        } \
    }; \
    GLASSC_ALGORITHM(name##_n)
GLASSC_FILL(fill, class T, const T&, source, output_iterator<Out, const T&>)
GLASSC_FILL(generate, copy_constructible Function, Function, __glassc::call_any(source),
            indirectly_writable<Out, invoke_result_t<Function&>>)
#undef GLASSC_FILL

struct __unique_fn {
    GLASSC_BY_RELATION(forward, (__glassc::stretch_of<Found>), equal_to, same, (), (), (),
                       permutable<I>&& indirect_equivalence_relation<Relation, __glassc::seen<I, Project>>) {
        I kept = first = ranges::adjacent_find(first, last, std::ref(same), std::ref(project));
        if (first == last) return {first, first};
        for (++first; ++first != last;)
            if (!GLASSC_RELATES(same, project, *kept, project, *first)) *++kept = ranges::iter_move(first);
        return {++kept, first};
    }
};
GLASSC_ALGORITHM(unique)

// What was written last is remembered by its place in the input or the output, or else by a copy.
template <class I, class Out> using unique_copy_result = in_out_result<I, Out>;
struct __unique_copy_fn {
    GLASSC_BY_RELATION(
        input, (unique_copy_result<Found, Out>), equal_to, same, (, weakly_incrementable Out), (, Out out),
        (, std::move(out)),
        indirect_equivalence_relation<Relation, __glassc::seen<I, Project>>&& indirectly_copyable<I, Out> &&
            (forward_iterator<I> || (input_iterator<Out> && same_as<iter_value_t<I>, iter_value_t<Out>>) ||
             indirectly_copyable_storable<I, Out>)) {
        for (; first != last; ++out) {
            auto skip_same = [&](auto&& kept) {
                while (++first != last && GLASSC_RELATES(same, project, kept, project, *first)) {
                }
            };
            if constexpr (forward_iterator<I>) {
                I kept = first;
                (void)(*out = *first), skip_same(*kept);
            } else if constexpr (requires {
                                     requires input_iterator<Out> && same_as<iter_value_t<I>, iter_value_t<Out>>;
                                 }) {
                (void)(*out = *first), skip_same(*out);
            } else {
                iter_value_t<I> kept(*first);
                (void)(*out = kept), skip_same(kept);
            }
        }
        return {std::move(first), std::move(out)};
    }
};
GLASSC_ALGORITHM(unique_copy)

template <class I, class Out> using reverse_copy_result = in_out_result<I, Out>;
struct __reverse_copy_fn {
    GLASSC_WRITING(GLASSC_OVER_ONE, bidirectional, (reverse_copy_result<Found, Out>), indirectly_copyable<I, Out>) {
        I end = ranges::next(first, last);
        for (I at = end; at != first;) GLASSC_PUT(*--at);
        return {end, std::move(out)};
    }
};
GLASSC_ALGORITHM(reverse_copy)

template <class I, class Yes, class No> using partition_copy_result = in_out_out_result<I, Yes, No>;
struct __partition_copy_fn {
    GLASSC_BY_TEST(input, (partition_copy_result<Found, Yes, No>),
                   (, weakly_incrementable Yes, weakly_incrementable No), (, Yes yes, No no),
                   (, std::move(yes), std::move(no)), &&indirectly_copyable<I, Yes>&& indirectly_copyable<I, No>) {
        for (; first != last; ++first) {
            if (GLASSC_MATCHES(first)) *yes = *first, (void)++yes;
            else *no = *first, (void)++no;
        }
        return {std::move(first), std::move(yes), std::move(no)};
    }
};
GLASSC_ALGORITHM(partition_copy)

// Two sorted ranges are walked in step. The arguments say what becomes of an element that is only in the first, only in
// the second, or in both, and of what is left of each range at the end.
#define GLASSC_IN_STEP(name, Result, only_first, only_other, both, ...) \
    struct __##name##_fn { \
        GLASSC_TWO_BY_RELATION(input, input, Result, less, less, (, weakly_incrementable Out), (, Out out), \
                               (, std::move(out)), mergeable<I, J, Out, Relation, Project, OtherProject>) { \
            while (first != last && other != other_last) { \
                if (GLASSC_RELATES(less, project, *first, other_project, *other)) only_first, (void)++first; \
                else if (GLASSC_RELATES(less, other_project, *other, project, *first)) only_other, (void)++other; \
                else both, (void)++first, (void)++other; \
            } \
            __VA_ARGS__; \
        } \
    }; \
    GLASSC_ALGORITHM(name)
#define GLASSC_COPY_REST(at, end) \
    for (; at != end; ++at) GLASSC_PUT(*at)
#define GLASSC_COPY_RESTS \
    GLASSC_COPY_REST(first, last); \
    GLASSC_COPY_REST(other, other_last); \
    return { std::move(first), std::move(other), std::move(out) }

template <class I, class J, class Out> using set_union_result = in_in_out_result<I, J, Out>;
template <class I, class J, class Out> using set_intersection_result = in_in_out_result<I, J, Out>;
template <class I, class J, class Out> using set_symmetric_difference_result = in_in_out_result<I, J, Out>;
template <class I, class Out> using set_difference_result = in_out_result<I, Out>;
GLASSC_IN_STEP(set_union, (set_union_result<Found, OtherFound, Out>), GLASSC_PUT(*first), GLASSC_PUT(*other),
               GLASSC_PUT(*first), GLASSC_COPY_RESTS)
GLASSC_IN_STEP(set_symmetric_difference, (set_symmetric_difference_result<Found, OtherFound, Out>), GLASSC_PUT(*first),
               GLASSC_PUT(*other), void(), GLASSC_COPY_RESTS)
GLASSC_IN_STEP(set_intersection, (set_intersection_result<Found, OtherFound, Out>), void(), void(), GLASSC_PUT(*first),
               return {ranges::next(std::move(first), last), ranges::next(std::move(other), other_last),
                       std::move(out)})
GLASSC_IN_STEP(set_difference, (set_difference_result<Found, Out>), GLASSC_PUT(*first), void(), void(),
               GLASSC_COPY_REST(first, last);
               return {std::move(first), std::move(out)})

template <class I, class J, class Out> using merge_result = in_in_out_result<I, J, Out>;
struct __merge_fn {
    GLASSC_TWO_BY_RELATION(input, input, (merge_result<Found, OtherFound, Out>), less, less,
                           (, weakly_incrementable Out), (, Out out), (, std::move(out)),
                           mergeable<I, J, Out, Relation, Project, OtherProject>) {
        while (first != last && other != other_last) {
            if (GLASSC_RELATES(less, other_project, *other, project, *first)) GLASSC_PUT(*other), (void)++other;
            else GLASSC_PUT(*first), (void)++first;
        }
        GLASSC_COPY_RESTS;
    }
};
GLASSC_ALGORITHM(merge)
#undef GLASSC_COPY_RESTS
#undef GLASSC_COPY_REST
#undef GLASSC_IN_STEP

struct __includes_fn {
    GLASSC_TWO_BY_ORDER((bool)) {
        for (; first != last && other != other_last; ++first) {
            if (GLASSC_RELATES(less, other_project, *other, project, *first)) return false;
            if (!GLASSC_RELATES(less, project, *first, other_project, *other)) ++other;
        }
        return other == other_last;
    }
};
GLASSC_ALGORITHM(includes)

} // namespace std::ranges
