// Calling anything callable, pointers to members included [func.require], and the traits about it.
#pragma once
#include <glassc/move.h>

namespace std {

namespace __glassc {

template <class T> struct unwrapped {
    using type = T;
};
template <class T> struct unwrapped<reference_wrapper<T>> {
    using type = T&;
};
// What make_pair, make_tuple and bind store for an argument: its value, or the reference in a std::ref.
template <class T> using stored_as = typename unwrapped<decay_t<T>>::type;

// The object that a pointer to a member of Class is applied to: given itself, by std::ref, or by pointer.
template <class Class, class Object,
          when<__is_same(Class, __remove_cvref(Object)) || __is_base_of(Class, __remove_cvref(Object))> = 0>
constexpr Object&& object_of(Object&& object, int) noexcept {
    return std::forward<Object>(object);
}
template <class Class, class T> constexpr T& object_of(reference_wrapper<T> wrapper, long) noexcept {
    return wrapper.get();
}
template <class Class, class Pointer, class Result = decltype(*std::declval<Pointer>()),
          when<!__is_base_of(Class, __remove_cvref(Pointer))> = 0>
constexpr Result object_of(Pointer&& pointer, long) noexcept(noexcept(*std::declval<Pointer>())) {
    return *std::forward<Pointer>(pointer);
}

template <class Result, bool Nothrow> struct call_description {
    using result = Result;
    static constexpr bool nothrow = Nothrow;
};

// Overload resolution among these describes a call without making it.
#define GLASSC_CALL(...) call_description<decltype(__VA_ARGS__), noexcept(__VA_ARGS__)>
template <class Function, class... Args>
auto describe_call(Function&& function, Args&&... args)
    -> GLASSC_CALL(static_cast<Function&&>(function)(static_cast<Args&&>(args)...));
template <class Member, class Class, class Object, class... Args, when<__is_function(Member)> = 0>
auto describe_call(Member Class::* member, Object&& object, Args&&... args)
    -> GLASSC_CALL((__glassc::object_of<Class>(static_cast<Object&&>(object), 0).*
                    member)(static_cast<Args&&>(args)...));
template <class Member, class Class, class Object, when<!__is_function(Member)> = 0>
auto describe_call(Member Class::* member, Object&& object)
    -> GLASSC_CALL(__glassc::object_of<Class>(static_cast<Object&&>(object), 0).*member);
#undef GLASSC_CALL

template <class T> T any_result() noexcept;
template <class T> void take_result(T) noexcept;
template <class From, class To> using quiet_conversion_probe = when<noexcept(take_result<To>(any_result<From>()))>;

template <class Void, class... Parts> struct invocation {
    template <class Wanted> static constexpr bool gives = false;
    template <class Wanted> static constexpr bool gives_quietly = false;
    static constexpr bool nothrow = false;
};
template <class... Parts>
struct invocation<void_t<decltype(__glassc::describe_call(std::declval<Parts>()...))>, Parts...> {
    using described = decltype(__glassc::describe_call(std::declval<Parts>()...));
    using type = typename described::result;
    // A result of the wanted class is not copied.
    template <class Wanted>
    static constexpr bool gives =
        __is_void(Wanted) || __is_same(__remove_cv(type), __remove_cv(Wanted)) || __is_convertible(type, Wanted);
    static constexpr bool nothrow = described::nothrow;
    template <class Wanted>
    static constexpr bool gives_quietly =
        nothrow && (__is_void(Wanted) || detect<void, quiet_conversion_probe, type, Wanted>);
};

template <class Member, class Class, class Object, class... Args>
constexpr decltype(auto) invoke_member(Member Class::* member, Object&& object, Args&&... args) {
    if constexpr (__is_function(Member))
        return (__glassc::object_of<Class>(std::forward<Object>(object), 0).*member)(std::forward<Args>(args)...);
    else return __glassc::object_of<Class>(std::forward<Object>(object), 0).*member;
}

template <class Function, class... Args> constexpr decltype(auto) call_any(Function&& function, Args&&... args) {
    if constexpr (__is_member_pointer(__remove_reference_t(Function)))
        return __glassc::invoke_member(function, std::forward<Args>(args)...);
    else return std::forward<Function>(function)(std::forward<Args>(args)...);
}

} // namespace __glassc

#if __cplusplus >= 202002L
// libstdc++'s name for std::invoke, by which the portable parts call it without <functional>.
template <class Function, class... Args> constexpr decltype(auto) __invoke(Function&& function, Args&&... args) {
    return __glassc::call_any(std::forward<Function>(function), std::forward<Args>(args)...);
}
#endif

template <class Function, class... Args> struct invoke_result : __glassc::invocation<void, Function, Args...> {};
template <class Function, class... Args> using invoke_result_t = typename invoke_result<Function, Args...>::type;
template <class Signature> struct result_of;
template <class Function, class... Args> struct result_of<Function(Args...)> : invoke_result<Function, Args...> {};
template <class Signature> using result_of_t = typename result_of<Signature>::type;

template <class Result, class... Parts>
inline constexpr bool is_invocable_r_v = __glassc::invocation<void, Parts...>::template gives<Result>;
template <class... Parts> inline constexpr bool is_invocable_v = is_invocable_r_v<void, Parts...>;
template <class... Parts> inline constexpr bool is_nothrow_invocable_v = __glassc::invocation<void, Parts...>::nothrow;
template <class Result, class... Parts>
inline constexpr bool is_nothrow_invocable_r_v = __glassc::invocation<void, Parts...>::template gives_quietly<Result>;
template <class... Parts> struct is_invocable : bool_constant<is_invocable_v<Parts...>> {};
template <class Result, class... Parts> struct is_invocable_r : bool_constant<is_invocable_r_v<Result, Parts...>> {};
template <class... Parts> struct is_nothrow_invocable : bool_constant<is_nothrow_invocable_v<Parts...>> {};
template <class Result, class... Parts>
struct is_nothrow_invocable_r : bool_constant<is_nothrow_invocable_r_v<Result, Parts...>> {};

} // namespace std
