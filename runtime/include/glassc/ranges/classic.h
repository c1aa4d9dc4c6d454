// Lets the algorithms of std::ranges that rearrange elements be those of std, which know nothing of projections, of
// iter_move and iter_swap, or of iterators that only C++20's concepts accept.
#pragma once
#include <glassc/ranges/algorithm_base.h>

namespace std::__glassc {

// Stands for an element, and is moved and swapped as its iterator says.
template <class I> struct element_proxy {
    I at;

    constexpr element_proxy(I at) : at(at) {}
    element_proxy(const element_proxy&) = default;
    constexpr operator iter_value_t<I>() && { return iter_value_t<I>(ranges::iter_move(at)); }
    constexpr void operator=(element_proxy&& other) { *at = ranges::iter_move(other.at); }
    constexpr void operator=(iter_value_t<I>&& value) { *at = std::move(value); }
    friend constexpr void swap(const element_proxy& a, const element_proxy& b) { ranges::iter_swap(a.at, b.at); }
};

template <class I> struct proxy_iterator {
    using iterator_category = strongest_tag<I>;
    using value_type = iter_value_t<I>;
    using difference_type = iter_difference_t<I>;
    using pointer = void;
    using reference = element_proxy<I>;

    I at;

    constexpr reference operator*() const { return {at}; }
    constexpr proxy_iterator& operator++() { return (void)++at, *this; }
    constexpr proxy_iterator& operator--() { return (void)--at, *this; }
    constexpr proxy_iterator& operator+=(difference_type count) { return (void)(at += count), *this; }
    GLASSC_DERIVED_STEPS(proxy_iterator, true, true, true)
    constexpr difference_type operator-(const proxy_iterator& other) const { return at - other.at; }
    constexpr bool operator==(const proxy_iterator& other) const { return at == other.at; }
    constexpr bool operator<(const proxy_iterator& other) const { return at < other.at; }
    constexpr bool operator<=(const proxy_iterator& other) const { return at <= other.at; }
};

template <class I>
concept is_classic = is_plain_position<I> ||
    (!ranges::__moving::has_iter_move<const I&> && !ranges::__swapping::has_iter_swap<const I&, const I&> &&
     __is_same(iter_reference_t<I>, iter_value_t<I>&) && __is_base_of(strongest_tag<I>, category_of<I>));

template <class I> constexpr auto as_classic(I position) {
    if constexpr (is_classic<I>) return position;
    else return proxy_iterator<I>{position};
}
template <class I> constexpr I original(I position) { return position; }
template <class I> constexpr I original(proxy_iterator<I> position) { return position.at; }

template <class T> inline constexpr bool is_proxy = false;
template <class I> inline constexpr bool is_proxy<element_proxy<I>> = true;

// A test or a comparison of what a projection shows.
template <class Function, class Project> struct through_projection {
    Function& function;
    Project& project;

    template <class... T> constexpr bool operator()(T&&... elements) const {
        return bool(__glassc::call_any(function, __glassc::shown_by(project, element(std::forward<T>(elements)))...));
    }
    template <class T> static constexpr decltype(auto) element(T&& given) {
        if constexpr (is_proxy<__remove_cvref(T)>) return *given.at;
        else return std::forward<T>(given);
    }
};

template <class I, class Function, class Project> constexpr auto classic_test(Function& function, Project& project) {
    if constexpr (is_classic<I> && __is_same(Function, ranges::less) && __is_same(Project, identity)) return by_less();
    else return through_projection<Function, Project>{function, project};
}

} // namespace std::__glassc
