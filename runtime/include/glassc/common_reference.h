// The type to which references to several types all convert [meta.trans.other].
#pragma once
#include <glassc/type_transformations.h>

namespace std {

template <class T, class U, template <class> class AsFirst, template <class> class AsSecond>
struct basic_common_reference {};

template <class... Types> struct common_reference {};
template <class... Types> using common_reference_t = typename common_reference<Types...>::type;

namespace __glassc {

template <class T, class U> using either_of = decltype(false ? std::declval<T (&)()>()() : std::declval<U (&)()>()());

// What two references have in common without a temporary.
template <class T, class U> struct shared_reference {};
template <class T, class U> using shared_lvalue = either_of<qualified_like<U, T>&, qualified_like<T, U>&>;
template <class T, class U> requires(__is_reference(shared_lvalue<T, U>))
struct shared_reference<T&, U&> {
    using type = shared_lvalue<T, U>;
};
template <class T, class U> using shared_rvalue = __remove_reference_t(typename shared_reference<T&, U&>::type)&&;
template <class T, class U>
requires(__is_convertible(T &&, shared_rvalue<T, U>) && __is_convertible(U &&, shared_rvalue<T, U>))
struct shared_reference<T&&, U&&> {
    using type = shared_rvalue<T, U>;
};
template <class T, class U> requires(__is_convertible(T &&, typename shared_reference<const T&, U&>::type))
struct shared_reference<T&&, U&> : shared_reference<const T&, U&> {};
template <class T, class U> struct shared_reference<T&, U&&> : shared_reference<U&&, T&> {};

template <class Model> struct qualifiers_of {
    template <class T> using added_to = qualified_like<Model, T>;
};
template <class Model> struct qualifiers_of<Model&> {
    template <class T> using added_to = qualified_like<Model, T>&;
};
template <class Model> struct qualifiers_of<Model&&> {
    template <class T> using added_to = qualified_like<Model, T>&&;
};
template <class T, class U>
using customized_reference =
    basic_common_reference<__remove_cvref(T), __remove_cvref(U), qualifiers_of<T>::template added_to,
                           qualifiers_of<U>::template added_to>;

// The first of the standard's four attempts that gives a type.
template <class T, class U, int Attempt = 1> struct attempted_reference : attempted_reference<T, U, Attempt + 1> {};
template <class T, class U> requires requires { typename shared_reference<T, U>::type; }
struct attempted_reference<T, U, 1> : shared_reference<T, U> {};
template <class T, class U> requires requires { typename customized_reference<T, U>::type; }
struct attempted_reference<T, U, 2> {
    using type = typename customized_reference<T, U>::type;
};
template <class T, class U> requires requires { typename either_of<T, U>; }
struct attempted_reference<T, U, 3> {
    using type = either_of<T, U>;
};
template <class T, class U> struct attempted_reference<T, U, 4> : common_type<T, U> {};

} // namespace __glassc

template <class T> struct common_reference<T> {
    using type = T;
};
template <class T, class U> struct common_reference<T, U> : __glassc::attempted_reference<T, U> {};
// By far the commonest question.
template <class T> struct common_reference<T&, T&> {
    using type = T&;
};
template <class T, class U, class Third, class... Rest> requires requires { typename common_reference_t<T, U>; }
struct common_reference<T, U, Third, Rest...> : common_reference<common_reference_t<T, U>, Third, Rest...> {};

} // namespace std
