// What C++23 lets tuple and pair do with each other, with arrays, and as references to several things [tuple.like].
#pragma once

namespace std {

template <class... Types> class tuple;
template <class T, size_t Size> struct array;

namespace __glassc {

enum class tuple_kind { of_none, of_tuple, of_pair, of_array };
template <class T> inline constexpr tuple_kind kind_of = tuple_kind::of_none;
template <class... T> inline constexpr tuple_kind kind_of<tuple<T...>> = tuple_kind::of_tuple;
template <class A, class B> inline constexpr tuple_kind kind_of<pair<A, B>> = tuple_kind::of_pair;
template <class T, size_t Size> inline constexpr tuple_kind kind_of<array<T, Size>> = tuple_kind::of_array;

template <class Source, class Target>
concept shaped_like = kind_of<__remove_cvref(Source)> != tuple_kind::of_none &&
    tuple_size<__remove_cvref(Source)>::value == tuple_size<Target>::value;

// One that the members from before C++23 do not take at all.
template <class Source, class Target>
concept of_later_kind = kind_of<__remove_cvref(Source)> == tuple_kind::of_array ||
    (kind_of<__remove_cvref(Source)> == tuple_kind::of_tuple && kind_of<Target> == tuple_kind::of_pair);

template <class Target, class Source, class Indices = make_index_sequence<tuple_size<Target>::value>> struct elementwise;
template <class Target, class Source, size_t... Index> struct elementwise<Target, Source, index_sequence<Index...>> {
#define GLASSC_OF_SOURCE decltype(get<Index>(std::declval<Source>()))
#define GLASSC_OF_TARGET tuple_element_t<Index, Target>
    // A lone element that can be made from the whole of the source is, rather than from that one's element.
    static constexpr bool constructs_ = (__is_constructible(GLASSC_OF_TARGET, GLASSC_OF_SOURCE) && ...) &&
        !(sizeof...(Index) == 1 && (__is_constructible(GLASSC_OF_TARGET, Source) && ...));
    static constexpr bool converts_ = (__is_convertible(GLASSC_OF_SOURCE, GLASSC_OF_TARGET) && ...);
    static constexpr bool assigns_ = (__is_assignable(GLASSC_OF_TARGET&, GLASSC_OF_SOURCE) && ...);
#undef GLASSC_OF_TARGET
#undef GLASSC_OF_SOURCE

    static constexpr Target& assign_(Target& target, Source&& source) {
        return (void(get<Index>(target) = get<Index>(static_cast<Source&&>(source))), ...), target;
    }
    static constexpr void swap_(Target& a, Target& b) {
        using std::swap;
        (swap(get<Index>(a), get<Index>(b)), ...);
    }
};

// The older constructors take const lvalues and mutable rvalues.
template <class Source, class Target>
concept makes_elements_of = !__is_same(__remove_cvref(Source), Target) && shaped_like<Source, Target> &&
    (of_later_kind<Source, Target> || __is_same(Source, __remove_cvref(Source)&) ||
     __is_same(Source, const __remove_cvref(Source))) &&
    elementwise<Target, Source>::constructs_;

template <class Source, class Target>
concept assigns_elements_of = shaped_like<Source, Target> &&
    (is_const_v<Target> || of_later_kind<Source, Target>) && elementwise<Target, Source>::assigns_;

struct from_each {};

} // namespace __glassc

#define GLASSC_TUPLE_ASSIGNMENTS(name, qualifier) \
    template <class Source> requires __glassc::assigns_elements_of<const Source&, qualifier name> \
    constexpr qualifier name& operator=(const Source& source) qualifier { \
        return __glassc::elementwise<qualifier name, const Source&>::assign_(*this, source); \
    } \
    template <class Source> \
    requires(__is_same(Source, __remove_cvref(Source))) && __glassc::assigns_elements_of<Source, qualifier name> \
    constexpr qualifier name& operator=(Source&& source) qualifier { \
        return __glassc::elementwise<qualifier name, Source>::assign_(*this, std::move(source)); \
    }

#define GLASSC_TUPLE_LIKE_MEMBERS(name) \
    template <__glassc::makes_elements_of<name> Source> \
    constexpr explicit(!__glassc::elementwise<name, Source>::converts_) name(Source&& source) \
        : name(__glassc::from_each(), make_index_sequence<tuple_size<name>::value>(), std::forward<Source>(source)) {} \
    template <class Tag, size_t... Index, class Source> requires(__is_same(Tag, __glassc::from_each)) \
    constexpr name(Tag, index_sequence<Index...>, Source&& source) \
        : name(get<Index>(std::forward<Source>(source))...) {} \
    GLASSC_TUPLE_ASSIGNMENTS(name, ) \
    GLASSC_TUPLE_ASSIGNMENTS(name, const) \
    template <class Same = name> constexpr void swap(const type_identity_t<Same>& other) const { \
        __glassc::elementwise<const Same, const Same&>::swap_(*this, other); \
    }

// `Left` and `Right` are the elements of two of the class, and `Common` applies a macro to them in pairs.
#define GLASSC_TUPLE_LIKE_TRAITS(name, parameters, Left, Right, Common) \
    template <GLASSC_UNWRAP parameters, template <class> class AsLeft, template <class> class AsRight> \
    requires requires { typename name<Common(GLASSC_COMMON_REFERENCE)>; } \
    struct basic_common_reference<name<GLASSC_UNWRAP Left>, name<GLASSC_UNWRAP Right>, AsLeft, AsRight> { \
        using type = name<Common(GLASSC_COMMON_REFERENCE)>; \
    }; \
    template <GLASSC_UNWRAP parameters> requires requires { typename name<Common(GLASSC_COMMON_VALUE)>; } \
    struct common_type<name<GLASSC_UNWRAP Left>, name<GLASSC_UNWRAP Right>> { \
        using type = name<Common(GLASSC_COMMON_VALUE)>; \
    };
#define GLASSC_COMMON_REFERENCE(T, U) common_reference_t<AsLeft<T>, AsRight<U>>
#define GLASSC_COMMON_VALUE(T, U) common_type_t<T, U>
#define GLASSC_OF_PACKS(common) common(T, U)...
#define GLASSC_OF_TWO(common) common(A, C), common(B, D)
GLASSC_TUPLE_LIKE_TRAITS(tuple, (class... T, class... U), (T...), (U...), GLASSC_OF_PACKS)
GLASSC_TUPLE_LIKE_TRAITS(pair, (class A, class B, class C, class D), (A, B), (C, D), GLASSC_OF_TWO)

namespace __glassc {
template <class Other, size_t... Index> constexpr auto tied_elements(const Other& other, index_sequence<Index...>) {
    return tuple<const tuple_element_t<Index, Other>&...>(get<Index>(other)...);
}
} // namespace __glassc

// A tuple is compared with a pair or an array as with a tuple of its elements [tuple.rel].
#define GLASSC_TUPLE_WITH_OTHER(Result, op) \
    template <class... T, __glassc::shaped_like<tuple<T...>> Other> \
    requires(__glassc::kind_of<Other> != __glassc::tuple_kind::of_tuple) \
    constexpr Result operator op(const tuple<T...>& a, const Other& b) { \
        return a op __glassc::tied_elements(b, index_sequence_for<T...>()); \
    }
GLASSC_TUPLE_WITH_OTHER(bool, ==)
GLASSC_TUPLE_WITH_OTHER(auto, <=>)
#undef GLASSC_TUPLE_WITH_OTHER

template <class... T> requires(is_swappable_v<const T> && ...)
constexpr void swap(const tuple<T...>& a, const tuple<T...>& b) noexcept((is_nothrow_swappable_v<const T> && ...)) {
    a.swap(b);
}
template <class A, class B> requires is_swappable_v<const A> && is_swappable_v<const B>
constexpr void swap(const pair<A, B>& a, const pair<A, B>& b) noexcept(is_nothrow_swappable_v<const A> &&
                                                                       is_nothrow_swappable_v<const B>) {
    a.swap(b);
}

} // namespace std
