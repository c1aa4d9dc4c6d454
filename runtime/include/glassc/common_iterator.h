// Either an iterator or its sentinel, for algorithms that want both ends of one type [iterators.common].
#pragma once
#include <glassc/iterator_base.h>
#include <new>

namespace std {

template <input_or_output_iterator I, sentinel_for<I> End> requires(!same_as<I, End>) && copyable<I>
class common_iterator {
    template <input_or_output_iterator J, sentinel_for<J> Other> requires(!same_as<J, Other>) && copyable<J>
    friend class common_iterator;

    union {
        I current_;
        End end_;
    };
    bool is_end_ = false;

    static constexpr bool is_plain = __is_trivially_copyable(I) && __is_trivially_copyable(End);

    // Keeps an element that has no address, or that the iterator has gone past.
    struct kept_element {
        iter_value_t<I> value;
        constexpr const iter_value_t<I>* operator->() const noexcept { return std::addressof(value); }
        constexpr const iter_value_t<I>& operator*() const noexcept { return value; }
    };

    template <class Other> constexpr void copy_from(const Other& other) {
        if ((is_end_ = other.is_end_)) ::new ((void*)std::addressof(end_)) End(other.end_);
        else ::new ((void*)std::addressof(current_)) I(other.current_);
    }
    constexpr void end_life() { is_end_ ? end_.~End() : current_.~I(); }
    template <class Other> constexpr common_iterator& assign_position(const Other& other) {
        if (is_end_ != other.is_end_) end_life(), copy_from(other);
        else if (is_end_) end_ = other.end_;
        else current_ = other.current_;
        return *this;
    }

public:
    constexpr common_iterator() requires default_initializable<I>
        : current_() {}
    constexpr common_iterator(I position) : current_(std::move(position)) {}
    constexpr common_iterator(End end) : end_(std::move(end)), is_end_(true) {}
    common_iterator(const common_iterator&) requires is_plain
    = default;
    constexpr common_iterator(const common_iterator& other) { copy_from(other); }
    template <class J, class Other> requires convertible_to<const J&, I> && convertible_to<const Other&, End>
    constexpr common_iterator(const common_iterator<J, Other>& other) {
        copy_from(other);
    }
    ~common_iterator() requires is_plain
    = default;
    constexpr ~common_iterator() { end_life(); }

    common_iterator& operator=(const common_iterator&) requires is_plain
    = default;
    constexpr common_iterator& operator=(const common_iterator& other) { return assign_position(other); }
    template <class J, class Other> requires convertible_to<const J&, I> && convertible_to<const Other&, End> &&
        assignable_from<I&, const J&> && assignable_from<End&, const Other&>
    constexpr common_iterator& operator=(const common_iterator<J, Other>& other) {
        return assign_position(other);
    }

    constexpr decltype(auto) operator*() { return *current_; }
    constexpr decltype(auto) operator*() const requires __glassc::dereferenceable<const I>
    {
        return *current_;
    }
    constexpr auto operator->() const requires indirectly_readable<const I> &&
        (__glassc::has_arrow<const I> || __is_reference(iter_reference_t<I>) ||
         constructible_from<iter_value_t<I>, iter_reference_t<I>>)
    {
        if constexpr (__glassc::has_arrow<const I>) return current_;
        else if constexpr (__is_reference(iter_reference_t<I>))
            return std::addressof(static_cast<__remove_reference_t(iter_reference_t<I>)&>(*current_));
        else return kept_element{iter_value_t<I>(*current_)};
    }

    constexpr common_iterator& operator++() { return (void)++current_, *this; }
    constexpr decltype(auto) operator++(int) {
        if constexpr (forward_iterator<I>) {
            common_iterator old = *this;
            ++current_;
            return old;
        } else if constexpr (
            !requires(I& at) { *at++; } &&
            requires { requires constructible_from<iter_value_t<I>, iter_reference_t<I>>; }) {
            kept_element old{iter_value_t<I>(*current_)};
            ++current_;
            return old;
        } else {
            return current_++;
        }
    }

    template <class J, sentinel_for<I> Other> requires sentinel_for<End, J>
    constexpr bool operator==(const common_iterator<J, Other>& other) const {
        if (is_end_ != other.is_end_) return is_end_ ? other.current_ == end_ : current_ == other.end_;
        if constexpr (equality_comparable_with<I, J>) return is_end_ || current_ == other.current_;
        else return true;
    }
    template <sized_sentinel_for<I> J, sized_sentinel_for<I> Other> requires sized_sentinel_for<End, J>
    constexpr iter_difference_t<J> operator-(const common_iterator<J, Other>& other) const {
        if (is_end_) return other.is_end_ ? 0 : end_ - other.current_;
        return other.is_end_ ? current_ - other.end_ : current_ - other.current_;
    }

    friend constexpr decltype(auto)
    iter_move(const common_iterator& at) noexcept(noexcept(ranges::iter_move(at.current_))) requires input_iterator<I>
    {
        return ranges::iter_move(at.current_);
    }
    template <indirectly_swappable<I> J, class Other>
    friend constexpr void iter_swap(const common_iterator& a, const common_iterator<J, Other>& b) noexcept(
        noexcept(ranges::iter_swap(a.current_, std::declval<const J&>()))) {
        ranges::iter_swap(a.current_, position_in(b));
    }

private:
    static constexpr auto& position_in(const auto& other) noexcept { return other.current_; }
};

template <class I, class End> struct incrementable_traits<common_iterator<I, End>> {
    using difference_type = iter_difference_t<I>;
};

template <input_iterator I, class End> struct iterator_traits<common_iterator<I, End>> {
    using iterator_concept = conditional_t<forward_iterator<I>, forward_iterator_tag, input_iterator_tag>;
    using iterator_category = conditional_t<requires { requires derived_from<__glassc::category_of<I>, forward_iterator_tag>; },
                                            forward_iterator_tag, input_iterator_tag>;
    using value_type = iter_value_t<I>;
    using difference_type = iter_difference_t<I>;
    using pointer = typename decltype(__glassc::legacy_pointer<const common_iterator<I, End>>())::type;
    using reference = iter_reference_t<I>;
};

} // namespace std
