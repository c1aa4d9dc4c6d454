// libstdc++ 12's ranges::min and ranges::max keep their best element in a variable of the reference's type, and so
// would write to a range of proxies. These overloads are more constrained than theirs.
#pragma once

#define GLASSC_EXTREME_OF_PROXIES(left, right) \
    template <ranges::input_range R, class Project = identity, \
              indirect_strict_weak_order<projected<ranges::iterator_t<R>, Project>> Less = ranges::less> \
    requires indirectly_copyable_storable<ranges::iterator_t<R>, ranges::range_value_t<R>*> && \
        (!is_reference_v<ranges::range_reference_t<R>>) \
    constexpr ranges::range_value_t<R> operator()(R&& range, Less less = {}, Project project = {}) const { \
        auto at = ranges::begin(range); \
        ranges::range_value_t<R> best(*at); \
        for (auto last = ranges::end(range); ++at != last;) \
            if (auto&& each = *at; std::__invoke(less, std::__invoke(project, left), std::__invoke(project, right))) \
                best = std::move(each); \
        return best; \
    }

#pragma glassc supplement __min_fn
namespace std::__glassc {
struct more_of_min {
    GLASSC_EXTREME_OF_PROXIES(each, best)
};
} // namespace std::__glassc

#pragma glassc supplement __max_fn
namespace std::__glassc {
struct more_of_max {
    GLASSC_EXTREME_OF_PROXIES(best, each)
};
} // namespace std::__glassc
