// What makes `range | adaptor(arguments)` mean `adaptor(range, arguments)` [range.adaptor.object].
#pragma once
#include <version>

namespace std {

#if _GLIBCXX_RELEASE < 13
namespace ranges {
template <class Derived> requires is_class_v<Derived> && same_as<Derived, remove_cv_t<Derived>>
class range_adaptor_closure : public views::__adaptor::_RangeAdaptorClosure {};
}
#endif

namespace __glassc {

template <class Make, class... Args> struct bound_adaptor : ranges::range_adaptor_closure<bound_adaptor<Make, Args...>> {
    tuple<Args...> args;

    template <ranges::range Range> requires invocable<Make, Range, const Args&...>
    constexpr auto operator()(Range&& range) const& {
        return std::apply([&](const Args&... each) { return Make()(std::forward<Range>(range), each...); }, args);
    }
    template <ranges::range Range> requires invocable<Make, Range, Args...>
    constexpr auto operator()(Range&& range) && {
        return std::apply([&](Args&... each) { return Make()(std::forward<Range>(range), std::move(each)...); }, args);
    }
};

template <class Make> struct adaptor_with_argument : Make {
    using Make::operator();

    template <class Argument> constexpr auto operator()(Argument&& argument) const {
        return bound_adaptor<Make, decay_t<Argument>>{{}, tuple<decay_t<Argument>>(std::forward<Argument>(argument))};
    }
};

template <template <class...> class View> struct make_view {
    template <ranges::viewable_range Range, class... Args> requires constructible_from<View<views::all_t<Range>>, views::all_t<Range>, Args...>
    constexpr auto operator()(Range&& range, Args&&... args) const {
        return View<views::all_t<Range>>(views::all(std::forward<Range>(range)), std::forward<Args>(args)...);
    }
};

}

}
