// Callable objects made from others: bind, mem_fn and not_fn [func.bind], [func.memfn], [func.not_fn].
#pragma once
#include <glassc/reference_wrapper.h>
#include <tuple>

namespace std {

template <int Position> struct _Placeholder {};
template <class T> struct is_placeholder : integral_constant<int, 0> {};
template <int Position> struct is_placeholder<_Placeholder<Position>> : integral_constant<int, Position> {};
template <class T> struct is_placeholder<const T> : is_placeholder<T> {};
template <class T> inline constexpr int is_placeholder_v = is_placeholder<T>::value;

namespace placeholders {
#define GLASSC_PLACEHOLDERS(a, b, c, d, e) \
    inline constexpr _Placeholder<a> _##a; \
    inline constexpr _Placeholder<b> _##b; \
    inline constexpr _Placeholder<c> _##c; \
    inline constexpr _Placeholder<d> _##d; \
    inline constexpr _Placeholder<e> _##e;
GLASSC_PLACEHOLDERS(1, 2, 3, 4, 5)
GLASSC_PLACEHOLDERS(6, 7, 8, 9, 10)
GLASSC_PLACEHOLDERS(11, 12, 13, 14, 15)
GLASSC_PLACEHOLDERS(16, 17, 18, 19, 20)
#undef GLASSC_PLACEHOLDERS
} // namespace placeholders

namespace __glassc {
template <class Result, class Function, class... Bound> class binder;
} // namespace __glassc

template <class T> struct is_bind_expression : false_type {};
template <class Result, class Function, class... Bound>
struct is_bind_expression<__glassc::binder<Result, Function, Bound...>> : true_type {};
template <class T> struct is_bind_expression<const T> : is_bind_expression<T> {};
template <class T> inline constexpr bool is_bind_expression_v = is_bind_expression<T>::value;

namespace __glassc {

template <int Position, class First, class... Rest>
GLASSC_CONSTEXPR20 decltype(auto) argument_at(First&& first, Rest&&... rest) {
    if constexpr (Position == 1) return std::forward<First>(first);
    else return __glassc::argument_at<Position - 1>(std::forward<Rest>(rest)...);
}

template <class Bound, class... Args>
inline constexpr bool is_resolvable =
    conditional_t<is_bind_expression<Bound>::value, is_invocable<Bound&, Args...>,
                  bool_constant<(is_placeholder<Bound>::value <= int(sizeof...(Args)))>>::value;

// What a bound argument stands for in one call. A placeholder beyond the call's arguments matches nothing.
template <class Bound, class... Args, when<is_resolvable<Bound, Args...>> = 0>
GLASSC_CONSTEXPR20 decltype(auto) resolve(Bound& bound, Args&&... args) {
    if constexpr (is_placeholder<Bound>::value > 0)
        return __glassc::argument_at<is_placeholder<Bound>::value>(std::forward<Args>(args)...);
    else if constexpr (is_bind_expression<Bound>::value) return bound(std::forward<Args>(args)...);
    else if constexpr (__is_reference(typename unwrapped<__remove_cv(Bound)>::type)) return bound.get();
    else return bound;
}

// The Result of a bind that was given none.
struct deduced_result;

template <class Result, class Function, class... Bound> class binder {
    Function function_;
    tuple<Bound...> bound_;

    template <class Actual> using Returned = conditional_t<__is_same(Result, deduced_result), Actual, Result>;

    template <class Returned, class Self, size_t... Index, class... Args>
    static GLASSC_CONSTEXPR20 Returned call_bound(Self& self, index_sequence<Index...>, Args&&... args) {
        return static_cast<Returned>(__glassc::call_any(
            self.function_, __glassc::resolve(std::get<Index>(self.bound_), std::forward<Args>(args)...)...));
    }

public:
    template <class Source, class... Sources>
    GLASSC_CONSTEXPR20 binder(in_place_t, Source&& function, Sources&&... bound)
        : function_(std::forward<Source>(function)), bound_(std::forward<Sources>(bound)...) {}

#define GLASSC_BOUND_CALL(qualifier) \
    template <class... Args, class Callee = Function, \
              class Actual = invoke_result_t<qualifier Callee&, \
                                             decltype(__glassc::resolve(std::declval<qualifier Bound&>(), \
                                                                        std::declval<Args>()...))...>> \
    GLASSC_CONSTEXPR20 Returned<Actual> operator()(Args&&... args) qualifier { \
        return call_bound<Returned<Actual>>(*this, index_sequence_for<Bound...>(), std::forward<Args>(args)...); \
    }
    GLASSC_BOUND_CALL()
    GLASSC_BOUND_CALL(const)
#undef GLASSC_BOUND_CALL
};

template <class Member> struct member_caller {
    Member member;

    template <class... Args>
    GLASSC_CONSTEXPR20 invoke_result_t<const Member&, Args...> operator()(Args&&... args) const {
        return __glassc::invoke_member(member, std::forward<Args>(args)...);
    }
};

template <class Function> struct negated {
    Function function;

#define GLASSC_NEGATED_CALL(qualifiers) \
    template <class... Args, class Callee = Function qualifiers> \
    GLASSC_CONSTEXPR20 auto operator()(Args&&... args) qualifiers noexcept( \
        is_nothrow_invocable_v<Callee, Args...> && noexcept(!std::declval<invoke_result_t<Callee, Args...>>())) \
        ->decltype(!std::declval<invoke_result_t<Callee, Args...>>()) { \
        return !__glassc::call_any(static_cast<Callee>(function), std::forward<Args>(args)...); \
    }
    GLASSC_NEGATED_CALL(&)
    GLASSC_NEGATED_CALL(&&)
    GLASSC_NEGATED_CALL(const&)
    GLASSC_NEGATED_CALL(const&&)
#undef GLASSC_NEGATED_CALL
};

} // namespace __glassc

// An integer is never callable: excluding it leaves bind(socket, ...) to the C function.
template <class Function, class... Args, __glassc::when<!__is_integral(__remove_cvref(Function))> = 0>
GLASSC_CONSTEXPR20 auto bind(Function&& function, Args&&... args) {
    return __glassc::binder<__glassc::deduced_result, __decay(Function), __decay(Args)...>(
        in_place, std::forward<Function>(function), std::forward<Args>(args)...);
}
template <class Result, class Function, class... Args>
GLASSC_CONSTEXPR20 auto bind(Function&& function, Args&&... args) {
    return __glassc::binder<Result, __decay(Function), __decay(Args)...>(in_place, std::forward<Function>(function),
                                                                         std::forward<Args>(args)...);
}

template <class Member, class Class>
GLASSC_CONSTEXPR20 __glassc::member_caller<Member Class::*> mem_fn(Member Class::* member) noexcept {
    return {member};
}
template <class Function> GLASSC_CONSTEXPR20 __glassc::negated<decay_t<Function>> not_fn(Function&& function) {
    return {std::forward<Function>(function)};
}

#if __cplusplus >= 202002L
namespace __glassc {

template <class Function, class... Bound> struct front_binder {
    Function function_;
    [[no_unique_address]] tuple<Bound...> bound_;

#define GLASSC_BOUND_CALL(qualifiers) \
    template <class... Args> \
    constexpr invoke_result_t<Function qualifiers, Bound qualifiers..., Args...> operator()(Args&&... args) \
        qualifiers noexcept(is_nothrow_invocable_v<Function qualifiers, Bound qualifiers..., Args...>) { \
        auto call = [&](Bound qualifiers... bound) -> decltype(auto) { \
            return __glassc::call_any(static_cast<Function qualifiers>(function_), \
                                      static_cast<Bound qualifiers>(bound)..., std::forward<Args>(args)...); \
        }; \
        return std::apply(call, static_cast<tuple<Bound...> qualifiers>(bound_)); \
    }
    GLASSC_BOUND_CALL(&)
    GLASSC_BOUND_CALL(&&)
    GLASSC_BOUND_CALL(const&)
    GLASSC_BOUND_CALL(const&&)
#undef GLASSC_BOUND_CALL
};

} // namespace __glassc

template <class Function, class... Args> constexpr auto bind_front(Function&& function, Args&&... args) {
    return __glassc::front_binder<__decay(Function), __decay(Args)...>{
        std::forward<Function>(function), tuple<__decay(Args)...>(std::forward<Args>(args)...)};
}
#endif

} // namespace std
