// What makes `range | adaptor(arguments)` mean `adaptor(range, arguments)` [range.adaptor.object].
#pragma once

namespace std::__glassc {

// `Make` makes a view of a range and the arguments.
template <class Make, class... Args>
struct bound_adaptor : ranges::range_adaptor_closure<bound_adaptor<Make, Args...>> {
    tuple<Args...> args;

    template <class R> requires invocable<Make, R, const Args&...>
    constexpr auto operator()(R&& range) const& {
        return std::apply([&](const Args&... each) { return Make()(std::forward<R>(range), each...); }, args);
    }
    template <class R> requires invocable<Make, R, Args...>
    constexpr auto operator()(R&& range) && {
        return std::apply([&](Args&... each) { return Make()(std::forward<R>(range), std::move(each)...); }, args);
    }
};

template <class Make> struct bound_adaptor<Make> : ranges::range_adaptor_closure<bound_adaptor<Make>>, Make {};

template <class Make, class Arg>
struct bound_adaptor<Make, Arg> : ranges::range_adaptor_closure<bound_adaptor<Make, Arg>> {
    Arg argument;

    template <class R> constexpr auto operator()(R&& range) const& -> decltype(Make()((R&&)range, argument)) {
        return Make()((R&&)range, argument);
    }
    template <class R> constexpr auto operator()(R&& range) && -> decltype(Make()((R&&)range, (Arg&&)argument)) {
        return Make()((R&&)range, (Arg&&)argument);
    }
};

template <class Make, class... Args> constexpr bound_adaptor<Make, __decay(Args)...> bind_adaptor(Args&&... args) {
    if constexpr (sizeof...(Args) == 0) return {};
    else if constexpr (sizeof...(Args) == 1) return {{}, decay_t<Args>(std::forward<Args>(args))...};
    else return {{}, {std::forward<Args>(args)...}};
}

template <class Make> struct adaptor_with_argument : Make {
    using Make::operator();
    template <class Arg> requires(__is_constructible(__decay(Arg), Arg))
    [[nodiscard]] constexpr bound_adaptor<Make, __decay(Arg)> operator()(Arg&& argument) const {
        return __glassc::bind_adaptor<Make>(std::forward<Arg>(argument));
    }
};

// Makes a View of a range and what else its constructor takes.
template <template <class...> class View> struct make_view {
    template <class R, class... Args> requires(__is_constructible(View<views::all_t<R>>, views::all_t<R>, Args...))
    [[nodiscard]] constexpr View<views::all_t<R>> operator()(R&& range, Args&&... args) const {
        return View<views::all_t<R>>(views::all(std::forward<R>(range)), std::forward<Args>(args)...);
    }
};

// The same for a view that keeps a function.
template <template <class, class> class View> struct make_view_with {
    template <class R, class Function> requires(__is_constructible(__decay(Function), Function))
    [[nodiscard]] constexpr View<views::all_t<R>, __decay(Function)> operator()(R&& range, Function&& function) const {
        return View<views::all_t<R>, __decay(Function)>(views::all(std::forward<R>(range)),
                                                        std::forward<Function>(function));
    }
};

} // namespace std::__glassc
