// The small tools that the other traits are made of [meta.help], [meta.logical].
#pragma once
#include <glassc/base.h>
#include <glassc/portable/among.h>

namespace std {

template <class T, T Value> struct integral_constant {
    static constexpr T value = Value;
    using value_type = T;
    using type = integral_constant;
    constexpr operator T() const noexcept { return Value; }
    constexpr T operator()() const noexcept { return Value; }
};
template <bool Value> using bool_constant = integral_constant<bool, Value>;
using true_type = bool_constant<true>;
using false_type = bool_constant<false>;

template <class...> using void_t = void;

template <bool Condition, class T = void> struct enable_if {};
template <class T> struct enable_if<true, T> {
    using type = T;
};
template <bool Condition, class T = void> using enable_if_t = typename enable_if<Condition, T>::type;

template <bool Condition, class Then, class Else> struct conditional {
    using type = Then;
};
template <class Then, class Else> struct conditional<false, Then, Else> {
    using type = Else;
};
template <bool Condition, class Then, class Else>
using conditional_t = typename conditional<Condition, Then, Else>::type;

template <class...> struct conjunction : true_type {};
template <class Last> struct conjunction<Last> : Last {};
template <class Head, class... Tail>
struct conjunction<Head, Tail...> : conditional_t<bool(Head::value), conjunction<Tail...>, Head> {};
template <class...> struct disjunction : false_type {};
template <class Last> struct disjunction<Last> : Last {};
template <class Head, class... Tail>
struct disjunction<Head, Tail...> : conditional_t<bool(Head::value), Head, disjunction<Tail...>> {};
template <class Trait> struct negation : bool_constant<!bool(Trait::value)> {};
template <class... Traits> inline constexpr bool conjunction_v = conjunction<Traits...>::value;
template <class... Traits> inline constexpr bool disjunction_v = disjunction<Traits...>::value;
template <class Trait> inline constexpr bool negation_v = !bool(Trait::value);

namespace __glassc {

// Constrains a template: `template <class T, when<__is_class(T)> = 0>`.
template <bool Condition> using when = typename enable_if<Condition, int>::type;

// A parameter type that takes no part in deduction.
template <class T> using undeduced = typename enable_if<true, T>::type;

// Whether Probe<Types...> names a type.
template <class Void, template <class...> class Probe, class... Types> inline constexpr bool detect = false;
template <template <class...> class Probe, class... Types>
inline constexpr bool detect<void_t<Probe<Types...>>, Probe, Types...> = true;

// Whether `T value = {};` is valid, which an explicit default constructor prevents.
template <class T> void take_value(const T&);
template <class T> using braces_probe = decltype(__glassc::take_value<T>({}));
template <class T> inline constexpr bool converts_from_braces = detect<void, braces_probe, T>;

// A parameter type that no argument matches. It turns a special member into an ordinary function.
struct unmatchable {
    unmatchable(const unmatchable&) = delete;
    ~unmatchable();

private:
    unmatchable();
};

// The parameter of a copy or move operation that Class has only if the condition holds.
template <class Class, bool Condition> using copy_source = const conditional_t<Condition, Class, unmatchable>&;
template <class Class, bool Condition> using move_source = conditional_t<Condition, Class, unmatchable>&&;

// T& and T&&, or T itself where it has no reference (void).
template <class T, class = void> struct references {
    using lvalue = T;
    using rvalue = T;
};
template <class T> struct references<T, void_t<T&>> {
    using lvalue = T&;
    using rvalue = T&&;
};

} // namespace __glassc

template <class T> typename __glassc::references<T>::rvalue declval() noexcept;

} // namespace std
