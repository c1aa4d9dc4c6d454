// Walks a range backwards. It holds the position just after the element it stands for [reverse.iterators].
#pragma once
#include <glassc/iterator_base.h>

namespace std {

template <class Iterator>
class reverse_iterator
    : public iterator<__glassc::category_of<Iterator>, __glassc::value_of<Iterator>, __glassc::difference_of<Iterator>,
                      typename iterator_traits<Iterator>::pointer, typename iterator_traits<Iterator>::reference> {
protected:
    Iterator current;

public:
    using iterator_type = Iterator;
    using difference_type = __glassc::difference_of<Iterator>;
    using pointer = typename iterator_traits<Iterator>::pointer;
#if __cplusplus < 202002L
    using reference = typename iterator_traits<Iterator>::reference;
#else
    using reference = iter_reference_t<Iterator>;
    using iterator_concept = conditional_t<__is_same(__glassc::strongest_tag<Iterator>, random_access_iterator_tag),
                                           random_access_iterator_tag, bidirectional_iterator_tag>;
    using iterator_category = __glassc::at_most<__glassc::category_of<Iterator>, random_access_iterator_tag>;
    using value_type = iter_value_t<Iterator>;
#endif

    constexpr reverse_iterator() noexcept(__is_nothrow_constructible(Iterator)) : current() {}
    constexpr explicit reverse_iterator(Iterator position) noexcept(__is_nothrow_constructible(Iterator, Iterator&))
        : current(position) {}
    // Not defaulted: g++ passes and returns this class in memory.
    constexpr reverse_iterator(const reverse_iterator& other) noexcept(
        __is_nothrow_constructible(Iterator, const Iterator&))
        : current(other.current) {}
    template <class Other, __glassc::when<__is_convertible(const Other&, Iterator)> = 0>
    constexpr reverse_iterator(const reverse_iterator<Other>& other) noexcept(
        __is_nothrow_constructible(Iterator, const Other&))
        : current(other.base()) {}
    reverse_iterator& operator=(const reverse_iterator&) = default;

    constexpr Iterator base() const { return current; }
    constexpr reference operator*() const {
        Iterator element = current;
        return *--element;
    }
    constexpr pointer operator->() const
        GLASSC_SINCE_20(requires(__is_pointer(Iterator) || requires(const Iterator at) { at.operator->(); })) {
        Iterator element = current;
        if constexpr (__is_pointer(Iterator)) return --element;
        else return (--element).operator->();
    }
    constexpr reference operator[](difference_type index) const { return *(current - (index + 1)); }

    constexpr reverse_iterator& operator++() {
        --current;
        return *this;
    }
    constexpr reverse_iterator& operator--() {
        ++current;
        return *this;
    }
    constexpr reverse_iterator operator++(int) {
        reverse_iterator old = *this;
        --current;
        return old;
    }
    constexpr reverse_iterator operator--(int) {
        reverse_iterator old = *this;
        ++current;
        return old;
    }
    constexpr reverse_iterator& operator+=(difference_type count) {
        current -= count;
        return *this;
    }
    constexpr reverse_iterator& operator-=(difference_type count) {
        current += count;
        return *this;
    }
    constexpr reverse_iterator operator+(difference_type count) const { return reverse_iterator(current - count); }
    constexpr reverse_iterator operator-(difference_type count) const { return reverse_iterator(current + count); }
    friend constexpr reverse_iterator operator+(difference_type count, const reverse_iterator& position) {
        return position + count;
    }

// Being no templates, these beat a program's own operators for any two values of one type.
#define GLASSC_BETWEEN(Result, op) \
    friend constexpr Result operator op(const reverse_iterator& a, const reverse_iterator& b) \
        GLASSC_SINCE_20(requires requires(const Iterator& at) { at op at; }) { \
        return b.current op a.current; \
    }
#define GLASSC_COMPARISON(op) GLASSC_BETWEEN(bool, op)
    GLASSC_EACH_COMPARISON(GLASSC_COMPARISON)
    GLASSC_BETWEEN(difference_type, -)
#undef GLASSC_COMPARISON
#undef GLASSC_BETWEEN

#if __cplusplus >= 202002L
    friend constexpr iter_rvalue_reference_t<Iterator>
    iter_move(const reverse_iterator& at) noexcept(__is_nothrow_constructible(Iterator, const Iterator&) &&
                                                   noexcept(ranges::iter_move(--std::declval<Iterator&>()))) {
        Iterator element = at.current;
        return ranges::iter_move(--element);
    }
    template <indirectly_swappable<Iterator> Other>
    friend constexpr void iter_swap(const reverse_iterator& a, const reverse_iterator<Other>& b) noexcept(
        __is_nothrow_constructible(Iterator, const Iterator&) && __is_nothrow_constructible(Other, const Other&) &&
        noexcept(ranges::iter_swap(--std::declval<Iterator&>(), --std::declval<Other&>()))) {
        Iterator ours = a.current;
        Other theirs = b.base();
        ranges::iter_swap(--ours, --theirs);
    }
#endif
};

#define GLASSC_BETWEEN(Result, op, base_op) \
    template <class A, class B> \
    constexpr auto operator op(const reverse_iterator<A>& a, const reverse_iterator<B>& b) \
        ->decltype(Result(a.base() base_op b.base())) { \
        return Result(a.base() base_op b.base()); \
    }
GLASSC_BETWEEN(bool, ==, ==)
GLASSC_BETWEEN(bool, !=, !=)
GLASSC_BETWEEN(bool, <, >)
GLASSC_BETWEEN(bool, >, <)
GLASSC_BETWEEN(bool, <=, >=)
GLASSC_BETWEEN(bool, >=, <=)
#undef GLASSC_BETWEEN
template <class A, class B>
constexpr auto operator-(const reverse_iterator<A>& a, const reverse_iterator<B>& b) -> decltype(b.base() - a.base()) {
    return b.base() - a.base();
}

#if __cplusplus >= 202002L
template <class A, three_way_comparable_with<A> B>
constexpr compare_three_way_result_t<A, B> operator<=>(const reverse_iterator<A>& a, const reverse_iterator<B>& b) {
    return b.base() <=> a.base();
}
template <class A, class B> requires(!sized_sentinel_for<A, B>)
inline constexpr bool disable_sized_sentinel_for<reverse_iterator<A>, reverse_iterator<B>> = true;
#endif

template <class Iterator> constexpr reverse_iterator<Iterator> make_reverse_iterator(Iterator position) {
    return reverse_iterator<Iterator>(position);
}

} // namespace std

// The members that a container derives from its begin() and end().
#define GLASSC_REVERSIBLE_RANGE(specifier) \
    using reverse_iterator = std::reverse_iterator<iterator>; \
    using const_reverse_iterator = std::reverse_iterator<const_iterator>; \
    specifier const_iterator cbegin() const noexcept { return begin(); } \
    specifier const_iterator cend() const noexcept { return end(); } \
    specifier reverse_iterator rbegin() noexcept { return reverse_iterator(end()); } \
    specifier reverse_iterator rend() noexcept { return reverse_iterator(begin()); } \
    specifier const_reverse_iterator rbegin() const noexcept { return const_reverse_iterator(end()); } \
    specifier const_reverse_iterator rend() const noexcept { return const_reverse_iterator(begin()); } \
    specifier const_reverse_iterator crbegin() const noexcept { return rbegin(); } \
    specifier const_reverse_iterator crend() const noexcept { return rend(); }
