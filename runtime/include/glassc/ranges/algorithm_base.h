// How the algorithms of std::ranges are declared. Each is an object, so that no call finds it by its arguments, and its
// overload for ranges calls the one for iterators [algorithms.requirements].
#pragma once
#include <glassc/algorithm_base.h>
#include <glassc/ranges/results.h>
#include <glassc/reference_wrapper.h>

namespace std::__glassc {

// The elements of I as a projection shows them. Where it changes nothing, I serves, and is quicker to check.
template <class I, class Project> struct projection : type_identity<projected<I, Project>> {};
template <class I>
requires(__is_same(iter_reference_t<I>, qualified_like<__remove_reference_t(iter_reference_t<I>), iter_value_t<I>>&))
struct projection<I, identity> : type_identity<I> {};
template <class I, class Project>
requires(__is_same(Project, identity)) || indirectly_regular_unary_invocable<Project, I>
using seen = typename projection<I, Project>::type;

template <class Found> struct stretch : type_identity<ranges::subrange<Found>> {};
template <> struct stretch<ranges::dangling> : type_identity<ranges::dangling> {};
template <class Found> using stretch_of = typename stretch<Found>::type;

template <class Project, class T> constexpr decltype(auto) shown_by(Project& project, T&& element) {
    if constexpr (__is_same(Project, identity)) return std::forward<T>(element);
    else return __glassc::call_any(project, std::forward<T>(element));
}

} // namespace std::__glassc

#define GLASSC_ALGORITHM(name) inline constexpr __##name##_fn name{};
#define GLASSC_BOUNDS(range) ranges::begin(range), ranges::end(range)
#define GLASSC_TESTS(test, project, ...) bool(__glassc::call_any(test, __glassc::shown_by(project, __VA_ARGS__)))
#define GLASSC_RELATES(relation, project_a, a, project_b, b) \
    bool(__glassc::call_any(relation, __glassc::shown_by(project_a, a), __glassc::shown_by(project_b, b)))

// Declares both overloads, and is followed by the body of the one for `first` and `last`. The parenthesized arguments are
// the result, and the further template parameters, parameters and arguments, each after a comma. `I` is the iterator,
// and `Found` is what stands for one in the result. The constraint comes last.
#define GLASSC_OVER_ONE(kind, Result, types, parameters, arguments, ...) \
    template <kind##_range R GLASSC_UNWRAP types, class I = iterator_t<R>, class Found = borrowed_iterator_t<R>> \
    requires(__VA_ARGS__) \
    constexpr GLASSC_UNWRAP Result operator()(R&& range GLASSC_UNWRAP parameters) const { \
        return (*this)(GLASSC_BOUNDS(range) GLASSC_UNWRAP arguments); \
    } \
    template <kind##_iterator I, sentinel_for<I> End GLASSC_UNWRAP types, class Found = I> requires(__VA_ARGS__) \
    constexpr GLASSC_UNWRAP Result operator()(I first, End last GLASSC_UNWRAP parameters) const

// The same with a second range, from `other` to `other_last`, whose iterator is `J` or `OtherFound`.
#define GLASSC_OVER_TWO(kind, other_kind, Result, types, parameters, arguments, ...) \
    template <kind##_range R, other_kind##_range Other GLASSC_UNWRAP types, class I = iterator_t<R>, \
              class J = iterator_t<Other>, class Found = borrowed_iterator_t<R>, \
              class OtherFound = borrowed_iterator_t<Other>> \
    requires(__VA_ARGS__) \
    constexpr GLASSC_UNWRAP Result operator()(R&& range, Other&& other GLASSC_UNWRAP parameters) const { \
        return (*this)(GLASSC_BOUNDS(range), GLASSC_BOUNDS(other) GLASSC_UNWRAP arguments); \
    } \
    template <kind##_iterator I, sentinel_for<I> End, other_kind##_iterator J, \
              sentinel_for<J> OtherEnd GLASSC_UNWRAP types, class Found = I, class OtherFound = J> \
    requires(__VA_ARGS__) \
    constexpr GLASSC_UNWRAP Result operator()(I first, End last, J other, \
                                              OtherEnd other_last GLASSC_UNWRAP parameters) const

// The usual last parameters: `matches`, `value`, `same` or `less`, and the projections. Those for output come before.
#define GLASSC_BY_TEST(kind, Result, types, parameters, arguments, ...) \
    GLASSC_OVER_ONE(kind, Result, (GLASSC_UNWRAP types, class Predicate, class Project = identity), \
                    (GLASSC_UNWRAP parameters, Predicate matches, Project project = {}), \
                    (GLASSC_UNWRAP arguments, std::move(matches), std::move(project)), \
                    indirect_unary_predicate<Predicate, __glassc::seen<I, Project>> __VA_ARGS__)
#define GLASSC_BY_VALUE(kind, Result, types, parameters, arguments, ...) \
    GLASSC_OVER_ONE(kind, Result, (GLASSC_UNWRAP types, class T, class Project = identity), \
                    (GLASSC_UNWRAP parameters, const T& value, Project project = {}), \
                    (GLASSC_UNWRAP arguments, value, std::move(project)), \
                    indirect_binary_predicate<equal_to, __glassc::seen<I, Project>, const T*> __VA_ARGS__)
#define GLASSC_BY_RELATION(kind, Result, Usual, name, types, parameters, arguments, ...) \
    GLASSC_OVER_ONE(kind, Result, (GLASSC_UNWRAP types, class Relation = ranges::Usual, class Project = identity), \
                    (GLASSC_UNWRAP parameters, Relation name = {}, Project project = {}), \
                    (GLASSC_UNWRAP arguments, std::move(name), std::move(project)), __VA_ARGS__)
#define GLASSC_BY_ORDER(kind, Result, ...) \
    GLASSC_BY_RELATION(kind, Result, less, less, (), (), (), \
                       indirect_strict_weak_order<Relation, __glassc::seen<I, Project>> __VA_ARGS__)
#define GLASSC_TWO_BY_RELATION(kind, other_kind, Result, Usual, name, types, parameters, arguments, ...) \
    GLASSC_OVER_TWO( \
        kind, other_kind, Result, \
        (GLASSC_UNWRAP types, class Relation = ranges::Usual, class Project = identity, \
         class OtherProject = identity), \
        (GLASSC_UNWRAP parameters, Relation name = {}, Project project = {}, OtherProject other_project = {}), \
        (GLASSC_UNWRAP arguments, std::move(name), std::move(project), std::move(other_project)), __VA_ARGS__)
#define GLASSC_BOTH_SEEN __glassc::seen<I, Project>, __glassc::seen<J, OtherProject>
#define GLASSC_TWO_BY_EQUALITY(kind, other_kind, Result, ...) \
    GLASSC_TWO_BY_RELATION(kind, other_kind, Result, equal_to, same, (), (), (), \
                           indirect_binary_predicate<Relation, GLASSC_BOTH_SEEN> __VA_ARGS__)
#define GLASSC_TWO_BY_ORDER(Result) \
    GLASSC_TWO_BY_RELATION(input, input, Result, less, less, (), (), (), \
                           indirect_strict_weak_order<Relation, GLASSC_BOTH_SEEN>)

#define GLASSC_MATCHES(at) GLASSC_TESTS(matches, project, *at)
#define GLASSC_HAS_VALUE(at) bool(__glassc::shown_by(project, *at) == value)
#define GLASSC_SAME(at, other) GLASSC_RELATES(same, project, *at, other_project, *other)
#define GLASSC_LESS(a, b) GLASSC_RELATES(less, project, a, project, b)
