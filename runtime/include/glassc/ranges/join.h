// The elements of several ranges as one [range.join].
#pragma once
#include <glassc/ranges/views.h>

namespace std {

namespace __glassc {

template <class Outer, class Inner = ranges::range_reference_t<Outer>>
concept joins_forwards = __is_reference(Inner) && ranges::forward_range<Outer> && ranges::forward_range<Inner>;
template <class Outer, class Inner = ranges::range_reference_t<Outer>>
concept joins_both_ways = joins_forwards<Outer> && ranges::bidirectional_range<Outer> &&
    ranges::bidirectional_range<Inner> && ranges::common_range<Inner>;

template <class Outer> struct joined_category {};
template <joins_forwards Outer> struct joined_category<Outer> {
    using iterator_category =
        at_most<at_most<category_of<ranges::iterator_t<Outer>>,
                        category_of<ranges::iterator_t<ranges::range_reference_t<Outer>>>>,
                conditional_t<joins_both_ways<Outer>, bidirectional_iterator_tag, forward_iterator_tag>>;
};

} // namespace __glassc

namespace ranges {

template <input_range V> requires view<V> && input_range<range_reference_t<V>>
class join_view : public view_interface<join_view<V>> {
    template <bool IsConst> class position_type : public __glassc::joined_category<__glassc::const_if<IsConst, V>> {
        friend position_type<!IsConst>;
        friend join_view;
        using Base = __glassc::const_if<IsConst, V>;
        using Parent = __glassc::const_if<IsConst, join_view>;
        using Inner = iterator_t<range_reference_t<Base>>;

        // Over a single pass, the view keeps the outer iterator.
        [[no_unique_address]] __glassc::present_if<forward_range<Base>, iterator_t<Base>> outer_{};
        optional<Inner> inner_;
        Parent* parent_ = nullptr;

        constexpr auto& outer_position() const {
            if constexpr (forward_range<Base>) return const_cast<iterator_t<Base>&>(outer_);
            else return *parent_->outer_;
        }
        constexpr auto& current_part() const {
            if constexpr (__is_reference(range_reference_t<Base>)) return __glassc::as_lvalue(*outer_position());
            else return *parent_->part_;
        }
        constexpr void skip_empty_parts() {
            for (auto& at = outer_position(); at != ranges::end(parent_->base_); ++at) {
                if constexpr (!__is_reference(range_reference_t<Base>)) parent_->part_.keep_result([&] { return *at; });
                auto& part = current_part();
                if (inner_.emplace(ranges::begin(part)) != ranges::end(part)) return;
            }
            inner_.reset();
        }

        template <class... Outer>
        constexpr explicit position_type(Parent& parent, Outer... at)
            : outer_(std::move(at)...), parent_(std::addressof(parent)) {
            skip_empty_parts();
        }

    public:
        using iterator_concept =
            conditional_t<__glassc::joins_both_ways<Base>, bidirectional_iterator_tag,
                          conditional_t<__glassc::joins_forwards<Base>, forward_iterator_tag, input_iterator_tag>>;
        using value_type = range_value_t<range_reference_t<Base>>;
        using difference_type = common_type_t<range_difference_t<Base>, range_difference_t<range_reference_t<Base>>>;

        position_type() = default;
        constexpr position_type(position_type<!IsConst> other)
            requires IsConst && convertible_to<iterator_t<V>, iterator_t<Base>> &&
                         convertible_to<iterator_t<range_reference_t<V>>, Inner>
            : outer_(std::move(other.outer_)), inner_(std::move(other.inner_)), parent_(other.parent_) {}

        constexpr decltype(auto) operator*() const { return **inner_; }
        constexpr Inner operator->() const requires __glassc::has_arrow<const Inner> && copyable<Inner>
        {
            return *inner_;
        }

        constexpr position_type& operator++() {
            if (++*inner_ == ranges::end(current_part())) (void)++outer_position(), skip_empty_parts();
            return *this;
        }
        constexpr void operator++(int) requires(!__glassc::joins_forwards<Base>)
        {
            ++*this;
        }
        constexpr position_type& operator--() requires __glassc::joins_both_ways<Base>
        {
            while (!inner_ || *inner_ == ranges::begin(current_part()))
                inner_.emplace(ranges::end(__glassc::as_lvalue(*--outer_)));
            return (void)--*inner_, *this;
        }
        GLASSC_POSTFIX_STEPS(position_type, __glassc::joins_forwards<Base>, __glassc::joins_both_ways<Base>)

        friend constexpr bool operator==(const position_type& a, const position_type& b)
            requires(__is_reference(range_reference_t<Base>)) && forward_range<Base> && equality_comparable<Inner>
        {
            return a.outer_ == b.outer_ && a.inner_ == b.inner_;
        }
        friend constexpr decltype(auto)
        iter_move(const position_type& at) noexcept(noexcept(ranges::iter_move(std::declval<const Inner&>()))) {
            return ranges::iter_move(*at.inner_);
        }
        friend constexpr void iter_swap(const position_type& a, const position_type& b) noexcept(
            noexcept(ranges::iter_swap(std::declval<const Inner&>(), std::declval<const Inner&>())))
            requires indirectly_swappable<Inner>
        {
            ranges::iter_swap(*a.inner_, *b.inner_);
        }
    };

    template <bool IsConst> class end_marker {
        GLASSC_PLAIN_END_MARKER(V)
        template <bool Other> requires sentinel_for<sentinel_t<Base>, iterator_t<__glassc::const_if<Other, V>>>
        constexpr bool operator==(const position_type<Other>& at) const {
            return at.outer_position() == end_;
        }
    };

    template <bool IsConst, class Self> static constexpr auto end_of(Self& self) {
        using Base = __glassc::const_if<IsConst, V>;
        if constexpr (__glassc::joins_forwards<Base> && common_range<Base> && common_range<range_reference_t<Base>>)
            return position_type<IsConst>(self, ranges::end(self.base_));
        else return end_marker<IsConst>(ranges::end(self.base_));
    }

    V base_ = V();
    [[no_unique_address]] __glassc::present_if<!forward_range<V>, __glassc::pass_state<iterator_t<V>>> outer_;
    // A part that is no reference lives here while it is read.
    __glassc::present_if<!__is_reference(range_reference_t<V>), __glassc::pass_state<__remove_cv(range_reference_t<V>)>>
        part_;

public:
    join_view() requires default_initializable<V>
    = default;
    constexpr explicit join_view(V base) : base_(std::move(base)) {}

    GLASSC_BASE(V)
    constexpr auto begin() {
        if constexpr (forward_range<V>)
            return position_type<__glassc::simple_view<V>&& __is_reference(range_reference_t<V>)>(*this,
                                                                                                  ranges::begin(base_));
        else return (void)outer_.emplace(ranges::begin(base_)), position_type<false>(*this);
    }
    constexpr auto end() { return end_of<__glassc::simple_view<V>>(*this); }
    constexpr auto begin() const requires forward_range<const V> &&
        (__is_reference(range_reference_t<const V>)) && input_range<range_reference_t<const V>>
    {
        return position_type<true>(*this, ranges::begin(base_));
    }
    constexpr auto end() const requires forward_range<const V> &&
        (__is_reference(range_reference_t<const V>)) && input_range<range_reference_t<const V>>
    {
        return end_of<true>(*this);
    }
};
template <class R> explicit join_view(R&&) -> join_view<views::all_t<R>>;

namespace views {
inline constexpr __glassc::bound_adaptor<__glassc::make_view<join_view>> join{};
}

} // namespace ranges

} // namespace std
