// What an iterator refers to and how it counts [iterator.assoc.types], and what C++20 makes of an older one
// [iterator.traits].
#pragma once
#include <concepts>

namespace std {

namespace __glassc {

template <class T> using lvalue_of = T&;
template <class T> concept referable = requires { typename lvalue_of<T>; };
template <class T>
concept dereferenceable = requires(T& position) {
    { *position } -> referable;
};

template <class T> concept has_value_type = requires { typename T::value_type; };
template <class T> concept has_element_type = requires { typename T::element_type; };
template <class T> concept has_difference_type = requires { typename T::difference_type; };

template <class T> struct value_if_object {};
template <class T> requires is_object_v<T>
struct value_if_object<T> {
    using value_type = __remove_cv(T);
};

// Whether a program has specialized iterator_traits for it.
template <class Iterator>
concept has_own_traits = !__is_pointer(Iterator) && !__is_base_of(member_traits<Iterator>, iterator_traits<Iterator>);

} // namespace __glassc

template <__glassc::dereferenceable T> using iter_reference_t = decltype(*std::declval<T&>());

template <class T> struct incrementable_traits {};
template <class T> requires is_object_v<T>
struct incrementable_traits<T*> {
    using difference_type = ptrdiff_t;
};
template <class T> struct incrementable_traits<const T> : incrementable_traits<T> {};
template <__glassc::has_difference_type T> struct incrementable_traits<T> {
    using difference_type = typename T::difference_type;
};
template <class T> requires(!__glassc::has_difference_type<T>) && requires(const T& a) {
    { a - a } -> integral;
}
struct incrementable_traits<T> {
    using difference_type = make_signed_t<decltype(std::declval<T>() - std::declval<T>())>;
};

template <class T> struct indirectly_readable_traits {};
template <class T> struct indirectly_readable_traits<T*> : __glassc::value_if_object<T> {};
template <class T> requires(__is_array(T))
struct indirectly_readable_traits<T> {
    using value_type = __remove_cv(remove_extent_t<T>);
};
template <class T> struct indirectly_readable_traits<const T> : indirectly_readable_traits<T> {};
template <__glassc::has_value_type T>
struct indirectly_readable_traits<T> : __glassc::value_if_object<typename T::value_type> {};
template <__glassc::has_element_type T>
struct indirectly_readable_traits<T> : __glassc::value_if_object<typename T::element_type> {};
template <__glassc::has_value_type T> requires __glassc::has_element_type<T>
struct indirectly_readable_traits<T>
    : __glassc::value_if_object<
          conditional_t<__is_same(__remove_cv(typename T::value_type), __remove_cv(typename T::element_type)),
                        typename T::value_type, void>> {};

namespace __glassc {
template <class Iterator, class Otherwise>
using traits_or = conditional_t<has_own_traits<Iterator>, iterator_traits<Iterator>, Otherwise>;
}

template <class T>
using iter_difference_t =
    typename __glassc::traits_or<__remove_cvref(T), incrementable_traits<__remove_cvref(T)>>::difference_type;
template <class T>
using iter_value_t =
    typename __glassc::traits_or<__remove_cvref(T), indirectly_readable_traits<__remove_cvref(T)>>::value_type;

namespace __glassc {

template <class I> using declared_value = typename indirectly_readable_traits<I>::value_type;
template <class I> using declared_difference = typename incrementable_traits<I>::difference_type;

template <class I>
concept legacy_iterator = requires(I i) {
    { *i } -> referable;
    { ++i } -> same_as<I&>;
    { *i++ } -> referable;
} && copyable<I>;
template <class I>
concept legacy_input = legacy_iterator<I> && equality_comparable<I> && requires(I i) {
    typename common_reference_t<iter_reference_t<I>&&, declared_value<I>&>;
    typename common_reference_t<decltype(*i++)&&, declared_value<I>&>;
    requires signed_integral<declared_difference<I>>;
};
template <class I>
concept legacy_forward = constructible_from<I> && __is_reference(iter_reference_t<I>) &&
    same_as<__remove_cvref(iter_reference_t<I>), declared_value<I>> && requires(I i) {
        { i++ } -> convertible_to<const I&>;
        { *i++ } -> same_as<iter_reference_t<I>>;
    };
template <class I>
concept legacy_bidirectional = legacy_forward<I> && requires(I i) {
    { --i } -> same_as<I&>;
    { i-- } -> convertible_to<const I&>;
    { *i-- } -> same_as<iter_reference_t<I>>;
};
template <class I>
concept legacy_random_access =
    legacy_bidirectional<I> && totally_ordered<I> && requires(I i, declared_difference<I> n) {
        { i += n } -> same_as<I&>;
        { i -= n } -> same_as<I&>;
        { i + n } -> same_as<I>;
        { n + i } -> same_as<I>;
        { i - n } -> same_as<I>;
        { i - i } -> same_as<decltype(n)>;
        { i[n] } -> convertible_to<iter_reference_t<I>>;
    };

template <class I> constexpr auto legacy_category() {
    if constexpr (requires { typename I::iterator_category; }) return type_identity<typename I::iterator_category>();
    else if constexpr (legacy_random_access<I>) return type_identity<random_access_iterator_tag>();
    else if constexpr (legacy_bidirectional<I>) return type_identity<bidirectional_iterator_tag>();
    else return type_identity<conditional_t<legacy_forward<I>, forward_iterator_tag, input_iterator_tag>>();
}
template <class I> constexpr auto legacy_pointer() {
    if constexpr (requires { typename I::pointer; }) return type_identity<typename I::pointer>();
    else if constexpr (requires(I& i) { i.operator->(); })
        return type_identity<decltype(std::declval<I&>().operator->())>();
    else return type_identity<void>();
}
template <class I> constexpr auto legacy_reference() {
    if constexpr (requires { typename I::reference; }) return type_identity<typename I::reference>();
    else return type_identity<iter_reference_t<I>>();
}
template <class I> constexpr auto legacy_difference() {
    if constexpr (requires { typename declared_difference<I>; }) return type_identity<declared_difference<I>>();
    else return type_identity<void>();
}

// The traits of an iterator that does not have all five types as members.
template <class I> struct inferred_traits {};
template <legacy_iterator I> struct inferred_traits<I> {
    using iterator_category = output_iterator_tag;
    using value_type = void;
    using difference_type = typename decltype(__glassc::legacy_difference<I>())::type;
    using pointer = void;
    using reference = void;
};
template <legacy_input I> struct inferred_traits<I> {
    using iterator_category = typename decltype(__glassc::legacy_category<I>())::type;
    using value_type = declared_value<I>;
    using difference_type = declared_difference<I>;
    using pointer = typename decltype(__glassc::legacy_pointer<I>())::type;
    using reference = typename decltype(__glassc::legacy_reference<I>())::type;
};

} // namespace __glassc

} // namespace std
