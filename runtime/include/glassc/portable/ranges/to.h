// Makes a container of a range [range.utility.conv].
#pragma once
#include <glassc/portable/ranges/adaptors.h>
#include <glassc/portable/ranges/from_range.h>

namespace std {

namespace __glassc {

template <class Container, class Element> constexpr void append_element(Container& container, Element&& element) {
    if constexpr (requires { container.emplace_back(declval<Element>()); })
        container.emplace_back(std::forward<Element>(element));
    else if constexpr (requires { container.push_back(declval<Element>()); })
        container.push_back(std::forward<Element>(element));
    else if constexpr (requires { container.emplace_hint(container.end(), declval<Element>()); })
        container.emplace_hint(container.end(), std::forward<Element>(element));
    else if constexpr (requires { container.emplace(container.end(), declval<Element>()); })
        container.emplace(container.end(), std::forward<Element>(element));
    else container.insert(container.end(), std::forward<Element>(element));
}

// Stands for a range's iterator while a container's arguments are deduced.
template <class Value> struct deduction_iterator {
    using iterator_category = input_iterator_tag;
    using value_type = Value;
    using difference_type = ptrdiff_t;
    using pointer = Value*;
    using reference = Value&;

    reference operator*() const;
    deduction_iterator& operator++();
    deduction_iterator operator++(int);
    bool operator==(const deduction_iterator&) const;
};

template <template <class...> class Container, class Range, class... Args> constexpr auto deduce_container() {
    using At = deduction_iterator<ranges::range_value_t<Range>>;
    if constexpr (requires { Container(declval<Range>(), declval<Args>()...); })
        return type_identity<decltype(Container(declval<Range>(), declval<Args>()...))>();
    else if constexpr (requires { Container(from_range, declval<Range>(), declval<Args>()...); })
        return type_identity<decltype(Container(from_range, declval<Range>(), declval<Args>()...))>();
    else return type_identity<decltype(Container(declval<At>(), declval<At>(), declval<Args>()...))>();
}

template <class Container> struct convert_to;
template <template <class...> class Container> struct convert_to_deduced;

} // namespace __glassc

namespace ranges {

template <class Container, input_range Range, class... Args> requires(!view<Container>)
constexpr Container to(Range&& range, Args&&... args) {
    using Reference = range_reference_t<Range>;
    if constexpr (requires { requires !convertible_to<Reference, range_value_t<Container>>; }) {
        static_assert(input_range<Reference>, "the elements of the range do not convert to those of the container");
        return ranges::to<Container>(ref_view(range) | views::transform([](Reference inner) {
                                         return ranges::to<range_value_t<Container>>(std::forward<Reference>(inner));
                                     }),
                                     std::forward<Args>(args)...);
    } else if constexpr (constructible_from<Container, Range, Args...>)
        return Container(std::forward<Range>(range), std::forward<Args>(args)...);
    else if constexpr (constructible_from<Container, from_range_t, Range, Args...>)
        return Container(from_range, std::forward<Range>(range), std::forward<Args>(args)...);
    else if constexpr (requires {
                           requires common_range<Range> &&
                               constructible_from<Container, iterator_t<Range>, iterator_t<Range>, Args...>;
                           requires derived_from<typename iterator_traits<iterator_t<Range>>::iterator_category,
                                                 input_iterator_tag>;
                       })
        return Container(ranges::begin(range), ranges::end(range), std::forward<Args>(args)...);
    else {
        Container container(std::forward<Args>(args)...);
        if constexpr (requires {
                          container.capacity();
                          container.reserve(ranges::size(range));
                      })
            container.reserve(ranges::size(range));
        auto end = ranges::end(range);
        for (auto at = ranges::begin(range); at != end; ++at) __glassc::append_element(container, *at);
        return container;
    }
}

template <template <class...> class Container, input_range Range, class... Args>
constexpr auto to(Range&& range, Args&&... args) {
    using Deduced = typename decltype(__glassc::deduce_container<Container, Range, Args...>())::type;
    return ranges::to<Deduced>(std::forward<Range>(range), std::forward<Args>(args)...);
}

template <class Container, class... Args> requires(!view<Container>)
constexpr auto to(Args&&... args) {
    return __glassc::bind_adaptor<__glassc::convert_to<Container>>(std::forward<Args>(args)...);
}

template <template <class...> class Container, class... Args> constexpr auto to(Args&&... args) {
    return __glassc::bind_adaptor<__glassc::convert_to_deduced<Container>>(std::forward<Args>(args)...);
}

} // namespace ranges

namespace __glassc {
template <class Container> struct convert_to {
    template <class Range, class... Args> constexpr Container operator()(Range&& range, Args&&... args) const {
        return ranges::to<Container>(std::forward<Range>(range), std::forward<Args>(args)...);
    }
};

template <template <class...> class Container> struct convert_to_deduced {
    template <class Range, class... Args> constexpr auto operator()(Range&& range, Args&&... args) const {
        return ranges::to<Container>(std::forward<Range>(range), std::forward<Args>(args)...);
    }
};
} // namespace __glassc

} // namespace std
