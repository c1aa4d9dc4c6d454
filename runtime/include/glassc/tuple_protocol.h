// What pair, tuple and array share: tuple_size and tuple_element, which structured bindings
// read, and the index sequences that take them apart [tuple.helper], [intseq].
#pragma once
#include <glassc/type_basics.h>

#define __cpp_lib_integer_sequence 201304L
#define __cpp_lib_tuple_element_t 201402L

namespace std {

template <class T, T... Values> struct integer_sequence {
    using value_type = T;
    static constexpr size_t size() noexcept { return sizeof...(Values); }
};
template <size_t... Indices> using index_sequence = integer_sequence<size_t, Indices...>;
template <class T, T Count> using make_integer_sequence = __make_integer_seq<integer_sequence, T, Count>;
template <size_t Count> using make_index_sequence = make_integer_sequence<size_t, Count>;
template <class... Types> using index_sequence_for = make_index_sequence<sizeof...(Types)>;

template <class Tuple> struct tuple_size;

namespace __glassc {
// Has no `value` for a plain struct, which a structured binding then takes apart by its members.
template <class Tuple, class = void> struct size_if_tuple {};
template <class Tuple>
struct size_if_tuple<Tuple, void_t<decltype(tuple_size<Tuple>::value)>>
    : integral_constant<size_t, tuple_size<Tuple>::value> {};
} // namespace __glassc

template <class Tuple> struct tuple_size<const Tuple> : __glassc::size_if_tuple<Tuple> {};
template <class Tuple> struct tuple_size<volatile Tuple> : __glassc::size_if_tuple<Tuple> {};
template <class Tuple> struct tuple_size<const volatile Tuple> : __glassc::size_if_tuple<Tuple> {};
template <class Tuple> inline constexpr size_t tuple_size_v = tuple_size<Tuple>::value;

template <size_t Index, class Tuple> struct tuple_element;
template <size_t Index, class Tuple> using tuple_element_t = typename tuple_element<Index, Tuple>::type;
template <size_t Index, class Tuple> struct tuple_element<Index, const Tuple> {
    using type = const tuple_element_t<Index, Tuple>;
};
template <size_t Index, class Tuple> struct tuple_element<Index, volatile Tuple> {
    using type = volatile tuple_element_t<Index, Tuple>;
};
template <size_t Index, class Tuple> struct tuple_element<Index, const volatile Tuple> {
    using type = const volatile tuple_element_t<Index, Tuple>;
};

} // namespace std
