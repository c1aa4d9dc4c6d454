// The iterator of vector and string: a pointer with a type of its own. It has libstdc++'s name,
// which is part of the mangled names of the string functions in libstdc++.so.
#pragma once
#include <glassc/iterator_base.h>

namespace __gnu_cxx {

template <class Pointer, class Container> class __normal_iterator {
    template <class, class> friend class __normal_iterator;

    Pointer element_;

public:
    GLASSC_SINCE_20(using iterator_concept = std::contiguous_iterator_tag;)
    using iterator_category = std::random_access_iterator_tag;
    using reference = decltype(*Pointer());
    using value_type = __remove_cvref(reference);
    using difference_type = std::ptrdiff_t;
    using pointer = Pointer;

    constexpr __normal_iterator() noexcept : element_() {}
    constexpr explicit __normal_iterator(const Pointer& element) noexcept : element_(element) {}
    template <class Other, std::__glassc::when<__is_convertible(Other, Pointer)> = 0>
    constexpr __normal_iterator(const __normal_iterator<Other, Container>& other) noexcept : element_(other.element_) {}

    constexpr const Pointer& base() const noexcept { return element_; }
    constexpr reference operator*() const noexcept { return *element_; }
    constexpr Pointer operator->() const noexcept { return element_; }
    constexpr reference operator[](difference_type index) const noexcept { return element_[index]; }

    constexpr __normal_iterator& operator++() noexcept {
        ++element_;
        return *this;
    }
    constexpr __normal_iterator& operator--() noexcept {
        --element_;
        return *this;
    }
    constexpr __normal_iterator operator++(int) noexcept { return __normal_iterator(element_++); }
    constexpr __normal_iterator operator--(int) noexcept { return __normal_iterator(element_--); }
    constexpr __normal_iterator& operator+=(difference_type count) noexcept {
        element_ += count;
        return *this;
    }
    constexpr __normal_iterator& operator-=(difference_type count) noexcept {
        element_ -= count;
        return *this;
    }
    constexpr __normal_iterator operator+(difference_type count) const noexcept {
        return __normal_iterator(element_ + count);
    }
    constexpr __normal_iterator operator-(difference_type count) const noexcept {
        return __normal_iterator(element_ - count);
    }
    friend constexpr __normal_iterator operator+(difference_type count, __normal_iterator position) noexcept {
        return position + count;
    }
    friend constexpr difference_type operator-(const __normal_iterator& a, const __normal_iterator& b) noexcept {
        return a.element_ - b.element_;
    }

#define GLASSC_COMPARISON(op) \
    friend constexpr bool operator op(const __normal_iterator& a, const __normal_iterator& b) noexcept { \
        return a.element_ op b.element_; \
    }
    GLASSC_EACH_COMPARISON(GLASSC_COMPARISON)
#undef GLASSC_COMPARISON
#if __cplusplus >= 202002L
    friend constexpr std::strong_ordering operator<=>(const __normal_iterator& a, const __normal_iterator& b) noexcept {
        return a.element_ <=> b.element_;
    }
#endif
};

} // namespace __gnu_cxx

namespace std::__glassc {

// Whether an iterator only wraps a pointer. The heavier algorithms then work on the
// pointer, which makes them fast without inlining and lets all containers of T share one instance.
template <class Iterator> inline constexpr bool is_wrapped = false;
template <class Pointer, class Container>
inline constexpr bool is_wrapped<__gnu_cxx::__normal_iterator<Pointer, Container>> = true;

#if __cplusplus >= 202002L
template <class I> concept is_plain_position = __is_pointer(I) || is_wrapped<I>;
template <class Pointer, class Container>
struct strongest<__gnu_cxx::__normal_iterator<Pointer, Container>> : strongest<Pointer> {};
#endif

template <class Iterator> constexpr auto unwrap(Iterator position) {
    if constexpr (is_wrapped<Iterator>) return position.base();
    else return position;
}

} // namespace std::__glassc
