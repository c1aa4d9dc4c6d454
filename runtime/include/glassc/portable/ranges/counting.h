// The views whose iterators count [range.enumerate], [range.repeat].
#pragma once
#include <glassc/portable/ranges/parts.h>

// The members of an iterator that is told from others by its `index_`.
#define GLASSC_COMPARED_BY_INDEX(name) \
    friend constexpr bool operator==(const name& a, const name& b) noexcept { return a.index_ == b.index_; } \
    friend constexpr strong_ordering operator<=>(const name& a, const name& b) noexcept { \
        return a.index_ <=> b.index_; \
    } \
    friend constexpr difference_type operator-(const name& a, const name& b) noexcept { \
        return difference_type(a.index_) - difference_type(b.index_); \
    }

namespace std {

namespace ranges {

template <view V> requires input_range<V> && move_constructible<range_reference_t<V>> &&
    move_constructible<range_rvalue_reference_t<V>>
class enumerate_view : public view_interface<enumerate_view<V>> {
    template <bool IsConst> class position_type {
        friend position_type<!IsConst>;
        friend enumerate_view;
        using Base = __glassc::const_if<IsConst, V>;

        iterator_t<Base> current_ = iterator_t<Base>();
        range_difference_t<Base> index_ = 0;

        constexpr explicit position_type(iterator_t<Base> at, range_difference_t<Base> index)
            : current_(std::move(at)), index_(index) {}

    public:
        using iterator_category = input_iterator_tag;
        using iterator_concept = __glassc::shared_tag<Base>;
        using difference_type = range_difference_t<Base>;
        using value_type = tuple<difference_type, range_value_t<Base>>;

        position_type() requires default_initializable<iterator_t<Base>> = default;
        constexpr position_type(position_type<!IsConst> other) requires __glassc::position_converts<V, Base>
            : current_(std::move(other.current_)), index_(other.index_) {}

        GLASSC_BASE_ITERATOR
        constexpr difference_type index() const noexcept { return index_; }
        constexpr auto operator*() const { return tuple<difference_type, range_reference_t<Base>>(index_, *current_); }
        constexpr auto operator[](difference_type index) const requires random_access_range<Base> {
            return *(*this + index);
        }

        constexpr position_type& operator++() { return (void)++current_, (void)++index_, *this; }
        constexpr position_type& operator--() requires bidirectional_range<Base> {
            return (void)--current_, (void)--index_, *this;
        }
        constexpr position_type& operator+=(difference_type count) requires random_access_range<Base> {
            return (void)(current_ += count), void(index_ += count), *this;
        }
        GLASSC_STEPS_OF(position_type, iterator_concept)
        GLASSC_COMPARED_BY_INDEX(position_type)

        friend constexpr auto iter_move(const position_type& at) noexcept(
            noexcept(ranges::iter_move(at.current_)) && is_nothrow_move_constructible_v<range_rvalue_reference_t<Base>>) {
            return tuple<difference_type, range_rvalue_reference_t<Base>>(at.index_, ranges::iter_move(at.current_));
        }
    };
    GLASSC_FOLLOWING_END(V)

    template <class Self> static constexpr auto begin_of(Self& self) {
        return position_type<is_const_v<Self>>(ranges::begin(self.base_), 0);
    }
    template <class Self> static constexpr auto end_of(Self& self) {
        using Base = __glassc::const_if<is_const_v<Self>, V>;
        if constexpr (forward_range<Base> && common_range<Base> && sized_range<Base>)
            return position_type<is_const_v<Self>>(ranges::end(self.base_), ranges::distance(self.base_));
        else return end_marker<is_const_v<Self>>(ranges::end(self.base_));
    }
    V base_ = V();

public:
    enumerate_view() requires default_initializable<V> = default;
    constexpr explicit enumerate_view(V base) : base_(std::move(base)) {}

    GLASSC_BASE(V)
    GLASSC_SAME_SIZE(V)
    GLASSC_BOUNDS_IF((!__glassc::simple_view<V>), input_range<const V>)
};
template <class R> enumerate_view(R&&) -> enumerate_view<views::all_t<R>>;
template <class V> inline constexpr bool enable_borrowed_range<enumerate_view<V>> = enable_borrowed_range<V>;

template <move_constructible T, semiregular Bound = unreachable_sentinel_t>
requires is_object_v<T> && same_as<T, __remove_cv(T)> &&
    (same_as<Bound, unreachable_sentinel_t> || requires { typename make_unsigned_t<range_difference_t<iota_view<Bound>>>; })
class repeat_view : public view_interface<repeat_view<T, Bound>> {
    static constexpr bool is_bounded_ = !__is_same(Bound, unreachable_sentinel_t);
    using Count = conditional_t<is_bounded_, Bound, ptrdiff_t>;

    class position_type {
        friend repeat_view;
        const T* value_ = nullptr;
        Count index_ = 0;

        constexpr explicit position_type(const T& value, Count index)
            : value_(__builtin_addressof(value)), index_(index) {}

    public:
        using iterator_concept = random_access_iterator_tag;
        using iterator_category = random_access_iterator_tag;
        using value_type = T;
        using difference_type = conditional_t<(Count(-1) < 0), Count, range_difference_t<iota_view<Count>>>;

        position_type() = default;
        constexpr const T& operator*() const noexcept { return *value_; }
        constexpr const T& operator[](difference_type) const noexcept { return *value_; }

        constexpr position_type& operator++() { return (void)++index_, *this; }
        constexpr position_type& operator--() { return (void)--index_, *this; }
        constexpr position_type& operator+=(difference_type count) { return void(index_ += count), *this; }
        GLASSC_DERIVED_STEPS(position_type, true, true, true)
        GLASSC_COMPARED_BY_INDEX(position_type)
    };

    [[no_unique_address]] __glassc::assignable_box<T> value_;
    [[no_unique_address]] Bound bound_ = Bound();

    template <size_t... Index, class Tuple>
    constexpr repeat_view(index_sequence<Index...>, Tuple& args, Bound bound)
        : value_(in_place, std::get<Index>(std::move(args))...), bound_(bound) {}

public:
    repeat_view() requires default_initializable<T> = default;
    constexpr explicit repeat_view(const T& value, Bound bound = Bound()) noexcept(is_nothrow_copy_constructible_v<T>)
        requires copy_constructible<T>
        : value_(in_place, value), bound_(bound) {}
    constexpr explicit repeat_view(T&& value, Bound bound = Bound()) noexcept(is_nothrow_move_constructible_v<T>)
        : value_(in_place, std::move(value)), bound_(bound) {}
    template <class... Args, class... BoundArgs>
    requires constructible_from<T, Args...> && constructible_from<Bound, BoundArgs...>
    constexpr explicit repeat_view(piecewise_construct_t, tuple<Args...> args, tuple<BoundArgs...> bound = tuple<>())
        : repeat_view(index_sequence_for<Args...>(), args, std::make_from_tuple<Bound>(std::move(bound))) {}

    constexpr position_type begin() const noexcept { return position_type(*value_, 0); }
    constexpr auto end() const noexcept {
        if constexpr (is_bounded_) return position_type(*value_, bound_);
        else return unreachable_sentinel;
    }
    constexpr auto size() const noexcept requires is_bounded_ { return make_unsigned_t<Bound>(bound_); }

    // For views::take and views::drop.
    static constexpr bool is_repetition_ = true;
    template <class Self> static constexpr auto repeat_again_(Self&& self, iter_difference_t<position_type> count) {
        using Value = conditional_t<is_lvalue_reference_v<Self> || is_const_v<Self>, const T&, T&&>;
        return repeat_view<T, decltype(count)>(static_cast<Value>(*self.value_), count);
    }
};
template <class T, class Bound = unreachable_sentinel_t> repeat_view(T, Bound = Bound()) -> repeat_view<T, Bound>;

} // namespace ranges

namespace __glassc {
struct make_repeat {
    template <class T, class... Bound>
    GLASSC_MAKES((T&& value, Bound... bound), ranges::repeat_view<__decay(T), Bound...>((T&&)value, bound...))
};
} // namespace __glassc

namespace ranges::views {
inline constexpr __glassc::bound_adaptor<__glassc::make_view<enumerate_view>> enumerate{};
inline constexpr __glassc::make_repeat repeat{};
} // namespace ranges::views

} // namespace std

#undef GLASSC_COMPARED_BY_INDEX
