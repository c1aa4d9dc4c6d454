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
    using reference = typename iterator_traits<Iterator>::reference;

    constexpr reverse_iterator() : current() {}
    constexpr explicit reverse_iterator(Iterator position) : current(position) {}
    // Not defaulted: g++ passes and returns this class in memory.
    constexpr reverse_iterator(const reverse_iterator& other) : current(other.current) {}
    template <class Other, __glassc::when<__is_convertible(const Other&, Iterator)> = 0>
    constexpr reverse_iterator(const reverse_iterator<Other>& other) : current(other.base()) {}
    reverse_iterator& operator=(const reverse_iterator&) = default;

    constexpr Iterator base() const { return current; }
    constexpr reference operator*() const {
        Iterator element = current;
        return *--element;
    }
    constexpr pointer operator->() const {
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

#define GLASSC_BETWEEN(Result, op, Other) \
    friend constexpr Result operator op(const reverse_iterator& a, const reverse_iterator<Other>& b) { \
        return b.base() op a.current; \
    }
#define GLASSC_COMPARISON(op) GLASSC_BETWEEN(bool, op, Iterator)
    GLASSC_BETWEEN(difference_type, -, Iterator)
    GLASSC_EACH_COMPARISON(GLASSC_COMPARISON)
#undef GLASSC_COMPARISON

// Only for two kinds of iterator that convert to each other, or not at all.
#define GLASSC_COMPARISON(op) template <class Other> GLASSC_BETWEEN(bool, op, Other)
    template <class Other> GLASSC_BETWEEN(difference_type, -, Other) GLASSC_EACH_COMPARISON(GLASSC_COMPARISON)
#undef GLASSC_COMPARISON
#undef GLASSC_BETWEEN
};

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
