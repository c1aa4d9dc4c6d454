// Two values in one [pairs].
#pragma once
#include <glassc/in_place.h>
#include <glassc/invoke.h>
#include <glassc/tuple_protocol.h>
#if __cplusplus >= 202002L
#include <compare>

#define __cpp_lib_constexpr_utility 201811L
#endif
#if __cplusplus > 202002L
#include <glassc/portable/tuple_like.h>
#endif

namespace std {

struct piecewise_construct_t {
    explicit piecewise_construct_t() = default;
};
inline constexpr piecewise_construct_t piecewise_construct{};

namespace __glassc {
// Selects the constructor that map's operator[] uses, which spares it two tuples.
struct only_first {
    explicit only_first() = default;
};
} // namespace __glassc

template <class First, class Second> struct pair {
    using first_type = First;
    using second_type = Second;

    First first;
    Second second;

    template <class A = First, __glassc::when<__is_constructible(A) && __is_constructible(Second)> = 0>
    constexpr explicit(!__glassc::converts_from_braces<A> || !__glassc::converts_from_braces<Second>) pair()
        GLASSC_SINCE_20(noexcept(__is_nothrow_constructible(A) && __is_nothrow_constructible(Second)))
        : first(), second() {}
    pair(const pair&) = default;
    pair(pair&&) = default;

// Defines a constructor from two sources, which is implicit if both convert implicitly. In `Own`, the first member's
// type is named so that it depends on the parameters.
#define GLASSC_PAIR_CONSTRUCTOR(parameters, Own, A, B, ...) \
    template <GLASSC_UNWRAP parameters, \
              __glassc::when<__is_constructible(Own, A) && __is_constructible(Second, B)> = 0> \
    constexpr explicit(!__is_convertible(A, Own) || !__is_convertible(B, Second)) pair(__VA_ARGS__) \
        GLASSC_SINCE_20(noexcept(__is_nothrow_constructible(Own, A) && __is_nothrow_constructible(Second, B)))
    GLASSC_PAIR_CONSTRUCTOR((class A = First), A, const A&, const Second&, const First& a, const Second& b)
        : first(a), second(b) {}
    GLASSC_PAIR_CONSTRUCTOR((class A GLASSC_SINCE_23(= First), class B GLASSC_SINCE_23(= Second)), First, A&&, B&&,
                            A&& a, B&& b)
        : first(std::forward<A>(a)), second(std::forward<B>(b)) {}
    GLASSC_PAIR_CONSTRUCTOR((class A, class B), First, const A&, const B&, const pair<A, B>& other)
        : first(other.first), second(other.second) {}
    GLASSC_PAIR_CONSTRUCTOR((class A, class B), First, A&&, B&&, pair<A, B>&& other)
        : first(std::forward<A>(other.first)), second(std::forward<B>(other.second)) {}
#undef GLASSC_PAIR_CONSTRUCTOR

    GLASSC_SINCE_23(GLASSC_TUPLE_LIKE_MEMBERS(pair))
    template <class... A, class... B>
    GLASSC_CONSTEXPR20 pair(piecewise_construct_t, tuple<A...> a, tuple<B...> b)
        : pair(a, b, index_sequence_for<A...>(), index_sequence_for<B...>()) {}
    template <class A>
    GLASSC_CONSTEXPR20 pair(__glassc::only_first, A&& a, __glassc::only_first) : first(std::forward<A>(a)), second() {}

#define GLASSC_PAIR_NOEXCEPT(A, B) \
    GLASSC_SINCE_20(noexcept(__is_nothrow_assignable(First&, A) && __is_nothrow_assignable(Second&, B)))
    // Written out, because the defaulted ones would not assign through reference members.
    GLASSC_CONSTEXPR20 pair& operator=(
        __glassc::copy_source<pair, __is_assignable(First&, const First&) && __is_assignable(Second&, const Second&)>
            other) GLASSC_PAIR_NOEXCEPT(const First&, const Second&) {
        first = other.first;
        second = other.second;
        return *this;
    }
    GLASSC_CONSTEXPR20 pair& operator=(
        __glassc::move_source<pair, __is_assignable(First&, First&&) && __is_assignable(Second&, Second&&)>
            other) noexcept(__is_nothrow_assignable(First&, First&&) && __is_nothrow_assignable(Second&, Second&&)) {
        first = std::forward<First>(other.first);
        second = std::forward<Second>(other.second);
        return *this;
    }
    template <class A, class B,
              __glassc::when<__is_assignable(First&, const A&) && __is_assignable(Second&, const B&)> = 0>
    GLASSC_CONSTEXPR20 pair& operator=(const pair<A, B>& other) GLASSC_PAIR_NOEXCEPT(const A&, const B&) {
        first = other.first;
        second = other.second;
        return *this;
    }
    template <class A, class B, __glassc::when<__is_assignable(First&, A&&) && __is_assignable(Second&, B&&)> = 0>
    GLASSC_CONSTEXPR20 pair& operator=(pair<A, B>&& other) GLASSC_PAIR_NOEXCEPT(A&&, B&&) {
        first = std::forward<A>(other.first);
        second = std::forward<B>(other.second);
        return *this;
    }
#undef GLASSC_PAIR_NOEXCEPT

    GLASSC_CONSTEXPR20 void swap(pair& other) noexcept(is_nothrow_swappable_v<First> &&
                                                       is_nothrow_swappable_v<Second>) {
        using std::swap;
        swap(first, other.first);
        swap(second, other.second);
    }

private:
    // Defined with tuple.
    template <class... A, class... B, size_t... IndicesA, size_t... IndicesB>
    GLASSC_CONSTEXPR20 pair(tuple<A...>& a, tuple<B...>& b, index_sequence<IndicesA...>, index_sequence<IndicesB...>);
};
template <class A, class B> pair(A, B) -> pair<A, B>;

#if __cplusplus >= 202002L
template <class A, class B, class C, class D>
constexpr bool operator==(const pair<A, B>& a, const pair<C, D>& b)
    requires requires { a.first == b.first && a.second == b.second; }
{
    return a.first == b.first && a.second == b.second;
}
template <class A, class B, class C, class D>
constexpr common_comparison_category_t<__glassc::ordering_of<A, C>, __glassc::ordering_of<B, D>>
operator<=>(const pair<A, B>& a, const pair<C, D>& b) {
    if (auto order = __glassc::three_way(a.first, b.first); order != 0) return order;
    return __glassc::three_way(a.second, b.second);
}

namespace __glassc {
template <class A, class B>
inline constexpr bool is_plainly_ordered<pair<A, B>> = is_plainly_ordered<__remove_cv(A)> && is_plainly_ordered<B>;
}

// Sorting and heaps ask these two most, and where nobody can tell they are quicker without <=>.
template <class A, class B> requires __glassc::is_plainly_ordered<pair<A, B>>
constexpr bool operator>(const pair<A, B>& a, const pair<A, B>& b) {
    return b < a;
}
#else
template <class A, class B> constexpr bool operator==(const pair<A, B>& a, const pair<A, B>& b) {
    return a.first == b.first && a.second == b.second;
}
GLASSC_DERIVED_COMPARISONS((class A, class B), pair<A, B>)
#endif
template <class A, class B>
GLASSC_SINCE_20(requires __glassc::is_plainly_ordered<pair<A, B>>)
constexpr bool operator<(const pair<A, B>& a, const pair<A, B>& b) {
    return a.first < b.first || (!(b.first < a.first) && a.second < b.second);
}
GLASSC_SWAP_IF((is_swappable_v<A> && is_swappable_v<B>), (class A, class B), pair<A, B>)

template <class A, class B> constexpr pair<__glassc::stored_as<A>, __glassc::stored_as<B>> make_pair(A&& a, B&& b) {
    return pair<__glassc::stored_as<A>, __glassc::stored_as<B>>(std::forward<A>(a), std::forward<B>(b));
}

template <class A, class B> struct tuple_size<pair<A, B>> : integral_constant<size_t, 2> {};
template <size_t Index, class A, class B> struct tuple_element<Index, pair<A, B>> {
    using type = __type_pack_element<Index, A, B>;
};

#define GLASSC_PAIR_GET(qualifier, reference) \
    template <size_t Index, class A, class B> \
    constexpr qualifier tuple_element_t<Index, pair<A, B>> reference get( \
        qualifier pair<A, B> reference both) noexcept { \
        if constexpr (Index == 0) return static_cast<qualifier A reference>(both.first); \
        else return static_cast<qualifier B reference>(both.second); \
    } \
    template <class T, class A, class B, __glassc::when<__is_same(T, A) != __is_same(T, B)> = 0> \
    constexpr qualifier T reference get(qualifier pair<A, B> reference both) noexcept { \
        return static_cast<qualifier T reference>(std::get<__is_same(T, B)>(both)); \
    }
GLASSC_PAIR_GET(, &)
GLASSC_PAIR_GET(, &&)
GLASSC_PAIR_GET(const, &)
GLASSC_PAIR_GET(const, &&)
#undef GLASSC_PAIR_GET

} // namespace std
