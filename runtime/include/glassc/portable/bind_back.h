// Binds the last arguments of a function [func.bind.partial].
#pragma once

namespace std {

template <class Function, class... Bound> constexpr auto bind_back(Function&& function, Bound&&... bound) {
    return [function = std::forward<Function>(function),
            ... bound = std::forward<Bound>(bound)]<class Self, class... Args>(this Self&&, Args&&... args)
               -> invoke_result_t<decltype(std::forward_like<Self>(declval<decay_t<Function>&>())), Args...,
                                  decltype(std::forward_like<Self>(declval<decay_t<Bound>&>()))...> {
        return std::invoke(std::forward_like<Self>(function), std::forward<Args>(args)...,
                           std::forward_like<Self>(bound)...);
    };
}

} // namespace std
