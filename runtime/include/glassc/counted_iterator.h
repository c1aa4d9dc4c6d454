// An iterator that knows how far it may go [iterators.counted].
#pragma once
#include <glassc/iterator_base.h>

namespace std {

namespace __glassc {
// Each has a member type only if the iterator gives one.
#define GLASSC_INHERITED_TYPE(name, ...) \
    template <class I> struct inherited_##name {}; \
    template <class I> requires requires { typename __VA_ARGS__; } \
    struct inherited_##name<I> { \
        using name = __VA_ARGS__; \
    };
GLASSC_INHERITED_TYPE(value_type, iter_value_t<I>)
GLASSC_INHERITED_TYPE(iterator_concept, I::iterator_concept)
GLASSC_INHERITED_TYPE(iterator_category, I::iterator_category)
#undef GLASSC_INHERITED_TYPE
} // namespace __glassc

template <input_or_output_iterator I>
class counted_iterator : public __glassc::inherited_value_type<I>,
                         public __glassc::inherited_iterator_concept<I>,
                         public __glassc::inherited_iterator_category<I> {
    I current_ = I();
    iter_difference_t<I> left_ = 0;

public:
    using iterator_type = I;
    using difference_type = iter_difference_t<I>;

    counted_iterator() requires default_initializable<I>
    = default;
    constexpr counted_iterator(I position, difference_type count) : current_(std::move(position)), left_(count) {}
    template <class Other> requires convertible_to<const Other&, I>
    constexpr counted_iterator(const counted_iterator<Other>& other) : current_(other.base()), left_(other.count()) {}
    template <class Other> requires assignable_from<I&, const Other&>
    constexpr counted_iterator& operator=(const counted_iterator<Other>& other) {
        return void(current_ = other.base()), void(left_ = other.count()), *this;
    }

    constexpr const I& base() const& noexcept { return current_; }
    constexpr I base() && noexcept(__is_nothrow_constructible(I, I&&)) { return std::move(current_); }
    constexpr difference_type count() const noexcept { return left_; }

    constexpr decltype(auto) operator*() GLASSC_RETURNS(*current_)
    constexpr decltype(auto) operator*() const noexcept(noexcept(*current_)) requires __glassc::dereferenceable<const I>
    {
        return *current_;
    }
    constexpr auto operator->() const noexcept requires contiguous_iterator<I>
    {
        return std::to_address(current_);
    }
    constexpr decltype(auto) operator[](difference_type index) const requires random_access_iterator<I>
    {
        return current_[index];
    }

    constexpr counted_iterator& operator++() { return (void)++current_, (void)--left_, *this; }
    constexpr decltype(auto) operator++(int) requires(!forward_iterator<I>)
    {
        --left_;
        try {
            return current_++;
        } catch (...) {
            ++left_;
            throw;
        }
    }
    constexpr counted_iterator& operator--() requires bidirectional_iterator<I>
    {
        return (void)--current_, (void)++left_, *this;
    }
    constexpr counted_iterator& operator+=(difference_type count) requires random_access_iterator<I>
    {
        return (void)(current_ += count), void(left_ -= count), *this;
    }
    GLASSC_DERIVED_STEPS(counted_iterator, forward_iterator<I>, bidirectional_iterator<I>, random_access_iterator<I>)

    template <common_with<I> Other>
    friend constexpr iter_difference_t<Other> operator-(const counted_iterator& a, const counted_iterator<Other>& b) {
        return b.count() - a.left_;
    }
    template <common_with<I> Other>
    friend constexpr bool operator==(const counted_iterator& a, const counted_iterator<Other>& b) {
        return a.left_ == b.count();
    }
    template <common_with<I> Other>
    friend constexpr strong_ordering operator<=>(const counted_iterator& a, const counted_iterator<Other>& b) {
        return b.count() <=> a.left_;
    }
    friend constexpr difference_type operator-(const counted_iterator& at, default_sentinel_t) { return -at.left_; }
    friend constexpr difference_type operator-(default_sentinel_t, const counted_iterator& at) { return at.left_; }
    friend constexpr bool operator==(const counted_iterator& at, default_sentinel_t) { return at.left_ == 0; }

    friend constexpr decltype(auto)
    iter_move(const counted_iterator& at) noexcept(noexcept(ranges::iter_move(at.current_))) requires input_iterator<I>
    {
        return ranges::iter_move(at.current_);
    }
    template <indirectly_swappable<I> Other>
    friend constexpr void iter_swap(const counted_iterator& a,
                                    const counted_iterator<Other>& b)
        GLASSC_RETURNS(ranges::iter_swap(a.current_, b.base()))
};

template <input_iterator I> requires(__is_pointer(I) || __glassc::has_own_traits<I>)
struct iterator_traits<counted_iterator<I>> : iterator_traits<I> {
    using pointer = conditional_t<contiguous_iterator<I>, add_pointer_t<iter_reference_t<I>>, void>;
};

} // namespace std
