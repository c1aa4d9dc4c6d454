// The elements of several ranges as one, with those of a pattern between them [range.join.with].
#pragma once
#include <glassc/portable/ranges/parts.h>

namespace std {

namespace __glassc {

template <class Part, class Pattern>
concept joins_with = common_with<ranges::range_value_t<Part>, ranges::range_value_t<Pattern>> &&
    common_reference_with<ranges::range_reference_t<Part>, ranges::range_reference_t<Pattern>> &&
    common_reference_with<ranges::range_rvalue_reference_t<Part>, ranges::range_rvalue_reference_t<Pattern>>;

template <class Outer, class Pattern, class Part = ranges::range_reference_t<Outer>>
using joined_tag = conditional_t<!__is_reference(Part), input_iterator_tag,
                                 at_most<shared_tag<Outer, Part, Pattern>,
                                         conditional_t<ranges::common_range<Part> && ranges::common_range<Pattern>,
                                                       bidirectional_iterator_tag, forward_iterator_tag>>>;

template <class Outer, class Pattern, class Part = ranges::range_reference_t<Outer>> struct separated_category {};
template <class Outer, class Pattern, class Part> requires(__is_base_of(forward_iterator_tag, joined_tag<Outer, Pattern>))
struct separated_category<Outer, Pattern, Part> {
    using iterator_category = conditional_t<
        __is_reference(common_reference_t<ranges::range_reference_t<Part>, ranges::range_reference_t<Pattern>>),
        common_type_t<joined_tag<Outer, Pattern>, category_of<ranges::iterator_t<Outer>>,
                      category_of<ranges::iterator_t<Part>>, category_of<ranges::iterator_t<Pattern>>>,
        input_iterator_tag>;
};

} // namespace __glassc

namespace ranges {

template <input_range V, forward_range Pattern> requires view<V> && input_range<range_reference_t<V>> &&
    view<Pattern> && __glassc::joins_with<range_reference_t<V>, Pattern>
class join_with_view : public view_interface<join_with_view<V, Pattern>> {
    template <bool IsConst>
    class position_type
        : public __glassc::separated_category<__glassc::const_if<IsConst, V>, __glassc::const_if<IsConst, Pattern>> {
        friend position_type<!IsConst>;
        friend join_with_view;
        using Base = __glassc::const_if<IsConst, V>;
        using Part = range_reference_t<Base>;
        using Separator = __glassc::const_if<IsConst, Pattern>;
        using Parent = __glassc::const_if<IsConst, join_with_view>;

        Parent* parent_ = nullptr;
        // Over a single pass, the view keeps the outer iterator.
        [[no_unique_address]] conditional_t<forward_range<Base>, iterator_t<Base>, default_sentinel_t> outer_{};
        // Empty in the separator before `outer_`, and at the end.
        optional<iterator_t<Part>> inner_;
        iterator_t<Separator> separator_{};

        constexpr auto& outer_position() const {
            if constexpr (forward_range<Base>) return const_cast<iterator_t<Base>&>(outer_);
            else return *parent_->outer_;
        }
        constexpr bool is_at_end() const { return outer_position() == ranges::end(parent_->base_); }
        constexpr auto& current_part() const {
            if constexpr (__is_reference(Part)) return __glassc::as_lvalue(*outer_position());
            else return *parent_->part_;
        }
        constexpr void enter_part() {
            if constexpr (!__is_reference(Part)) parent_->part_.keep_result([&] { return *outer_position(); });
            inner_.emplace(ranges::begin(current_part()));
        }
        constexpr void skip_ended() {
            while (inner_ ? *inner_ == ranges::end(current_part()) : separator_ == ranges::end(parent_->pattern_)) {
                if (!inner_) enter_part();
                else {
                    inner_.reset();
                    ++outer_position();
                    if (is_at_end()) return void(separator_ = iterator_t<Separator>());
                    separator_ = ranges::begin(parent_->pattern_);
                }
            }
        }

        template <class... Outer>
        constexpr explicit position_type(Parent& parent, Outer... at)
            : parent_(__builtin_addressof(parent)), outer_(std::move(at)...) {
            if (!is_at_end()) enter_part(), skip_ended();
        }

    public:
        using iterator_concept = __glassc::joined_tag<Base, Separator>;
        using value_type = common_type_t<range_value_t<Part>, range_value_t<Separator>>;
        using difference_type =
            common_type_t<range_difference_t<Base>, range_difference_t<Part>, range_difference_t<Separator>>;

        position_type() = default;
        constexpr position_type(position_type<!IsConst> other)
            requires __glassc::position_converts<V, Base> && __glassc::position_converts<Pattern, Separator> &&
                         convertible_to<iterator_t<range_reference_t<V>>, iterator_t<Part>>
            : parent_(other.parent_), outer_(std::move(other.outer_)), inner_(std::move(other.inner_)),
              separator_(std::move(other.separator_)) {}

        constexpr common_reference_t<range_reference_t<Part>, range_reference_t<Separator>> operator*() const {
            if (inner_) return **inner_;
            return *separator_;
        }

        constexpr position_type& operator++() {
            if (inner_) ++*inner_;
            else ++separator_;
            return skip_ended(), *this;
        }
        constexpr position_type& operator--() requires(__is_same(iterator_concept, bidirectional_iterator_tag)) {
            for (;; inner_.emplace(ranges::end(__glassc::as_lvalue(*--outer_)))) {
                if (inner_ && *inner_ != ranges::begin(current_part())) return (void)--*inner_, *this;
                if (inner_) inner_.reset(), separator_ = ranges::end(parent_->pattern_);
                if (!is_at_end() && separator_ != ranges::begin(parent_->pattern_)) return (void)--separator_, *this;
            }
        }
        constexpr void operator++(int) requires(__is_same(iterator_concept, input_iterator_tag)) { ++*this; }
        GLASSC_POSTFIX_STEPS(position_type, !__is_same(iterator_concept, input_iterator_tag),
                             __is_same(iterator_concept, bidirectional_iterator_tag))

        friend constexpr bool operator==(const position_type& a, const position_type& b)
            requires(__is_reference(Part)) && forward_range<Base> && equality_comparable<iterator_t<Part>> {
            return a.outer_ == b.outer_ && a.inner_ == b.inner_ && (a.inner_ || a.separator_ == b.separator_);
        }
        friend constexpr common_reference_t<range_rvalue_reference_t<Part>, range_rvalue_reference_t<Separator>>
        iter_move(const position_type& at) {
            if (at.inner_) return ranges::iter_move(*at.inner_);
            return ranges::iter_move(at.separator_);
        }
        friend constexpr void iter_swap(const position_type& a, const position_type& b)
            requires indirectly_swappable<iterator_t<Part>, iterator_t<Separator>> {
            auto swap_with = [&](auto& at) {
                b.inner_ ? ranges::iter_swap(at, *b.inner_) : ranges::iter_swap(at, b.separator_);
            };
            a.inner_ ? swap_with(*a.inner_) : swap_with(a.separator_);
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
        using Part = range_reference_t<Base>;
        if constexpr (__is_reference(Part) && forward_range<Base> && forward_range<Part> && common_range<Base> &&
                      common_range<Part>)
            return position_type<IsConst>(self, ranges::end(self.base_));
        else return end_marker<IsConst>(ranges::end(self.base_));
    }

    using Inner = range_reference_t<V>;
    static constexpr bool is_simple_ = __glassc::simple_view<V> && __glassc::simple_view<Pattern>;

    V base_ = V();
    Pattern pattern_ = Pattern();
    __glassc::pass_state<conditional_t<forward_range<V>, char, iterator_t<V>>> outer_;
    // A part that is no reference lives here while it is read.
    __glassc::pass_state<conditional_t<__is_reference(Inner), char, __remove_cv(Inner)>> part_;

public:
    join_with_view() requires default_initializable<V> && default_initializable<Pattern> = default;
    constexpr explicit join_with_view(V base, Pattern pattern) noexcept(is_nothrow_move_constructible_v<V> &&
                                                                        is_nothrow_move_constructible_v<Pattern>)
        : base_(std::move(base)), pattern_(std::move(pattern)) {}
    template <input_range R> requires constructible_from<V, views::all_t<R>> &&
        constructible_from<Pattern, single_view<range_value_t<Inner>>>
    constexpr explicit join_with_view(R&& all, range_value_t<Inner> separator)
        : base_(views::all(std::forward<R>(all))), pattern_(views::single(std::move(separator))) {}

    GLASSC_BASE(V)
    constexpr auto begin() {
        if constexpr (forward_range<V>) return position_type<is_simple_ && __is_reference(Inner)>(*this, ranges::begin(base_));
        else return (void)outer_.emplace(ranges::begin(base_)), position_type<false>(*this);
    }
    constexpr auto end() { return end_of<is_simple_>(*this); }
#define GLASSC_JOINS_AS_CONST \
    forward_range<const V>&& forward_range<const Pattern> && (__is_reference(range_reference_t<const V>)) && \
        input_range<range_reference_t<const V>>&& __glassc::joins_with<range_reference_t<const V>, const Pattern>
    constexpr auto begin() const requires GLASSC_JOINS_AS_CONST {
        return position_type<true>(*this, ranges::begin(base_));
    }
    constexpr auto end() const requires GLASSC_JOINS_AS_CONST { return end_of<true>(*this); }
#undef GLASSC_JOINS_AS_CONST
};
template <class R, class Pattern>
join_with_view(R&&, Pattern&&) -> join_with_view<views::all_t<R>, views::all_t<Pattern>>;
template <input_range R>
join_with_view(R&&, range_value_t<range_reference_t<R>>)
    -> join_with_view<views::all_t<R>, single_view<range_value_t<range_reference_t<R>>>>;

} // namespace ranges

namespace __glassc {
struct make_join_with {
    template <class R, class Pattern>
    GLASSC_MAKES((R&& range, Pattern&& pattern), ranges::join_with_view((R&&)range, (Pattern&&)pattern))
};
} // namespace __glassc

namespace ranges::views {
inline constexpr __glassc::adaptor_with_argument<__glassc::make_join_with> join_with{};
}

} // namespace std
