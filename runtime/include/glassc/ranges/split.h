// The parts of a range between the occurrences of a pattern [range.split], [range.lazy.split].
#pragma once
#include <glassc/ranges/factories.h>

namespace std {

namespace __glassc {

// Moves `at` past the pattern if that starts there.
template <class I, class End, class Pattern> constexpr bool skip_pattern(I& at, const End& last, Pattern& pattern) {
    I next = at;
    for (auto wanted = ranges::begin(pattern); wanted != ranges::end(pattern); ++wanted, (void)++next)
        if (next == last || !(*next == *wanted)) return false;
    return void(at = next), true;
}

template <class R>
concept tiny_range = ranges::sized_range<R> && requires { requires(remove_reference_t<R>::size() <= 1); };

// The constructors and the deduction guides of both views.
#define GLASSC_SPLITTING(name) \
    name() requires default_initializable<V> && default_initializable<Pattern> \
    = default; \
    constexpr name(V base, Pattern pattern) : base_(std::move(base)), pattern_(std::move(pattern)) {} \
    template <input_range R> \
    requires constructible_from<V, views::all_t<R>> && constructible_from<Pattern, single_view<range_value_t<R>>> \
    constexpr name(R&& all, range_value_t<R> separator) \
        : base_(views::all(std::forward<R>(all))), pattern_(views::single(std::move(separator))) {} \
    GLASSC_BASE(V)
#define GLASSC_SPLITTING_GUIDES(name) \
    template <class R, class Pattern> name(R&&, Pattern&&) -> name<views::all_t<R>, views::all_t<Pattern>>; \
    template <input_range R> name(R&&, range_value_t<R>) -> name<views::all_t<R>, single_view<range_value_t<R>>>;

} // namespace __glassc

namespace ranges {

template <forward_range V, forward_range Pattern>
requires view<V> && view<Pattern> && indirectly_comparable<iterator_t<V>, iterator_t<Pattern>, equal_to>
class split_view : public view_interface<split_view<V, Pattern>> {
    using piece = subrange<iterator_t<V>>;

    class position_type {
        friend split_view;
        split_view* parent_ = nullptr;
        iterator_t<V> current_ = iterator_t<V>();
        piece separator_ = piece();
        bool is_trailing_ = false; // At the empty part after a separator that ends the range.

    public:
        using iterator_concept = forward_iterator_tag;
        using iterator_category = input_iterator_tag;
        using value_type = piece;
        using difference_type = range_difference_t<V>;

        position_type() = default;
        constexpr position_type(split_view& parent, iterator_t<V> at, piece separator)
            : parent_(std::addressof(parent)), current_(std::move(at)), separator_(std::move(separator)) {}

        constexpr iterator_t<V> base() const { return current_; }
        constexpr piece operator*() const { return {current_, separator_.begin()}; }
        constexpr position_type& operator++() {
            bool has_separator = separator_.begin() != ranges::end(parent_->base_);
            current_ = separator_.end();
            is_trailing_ = has_separator && current_ == ranges::end(parent_->base_);
            separator_ = parent_->separator_from(current_);
            return *this;
        }
        GLASSC_POSTFIX_STEP(position_type, ++, true)
        friend constexpr bool operator==(const position_type& a, const position_type& b) {
            return a.current_ == b.current_ && a.is_trailing_ == b.is_trailing_;
        }
    };

    class end_marker {
        sentinel_t<V> end_ = sentinel_t<V>();

    public:
        end_marker() = default;
        constexpr explicit end_marker(split_view& parent) : end_(ranges::end(parent.base_)) {}
        constexpr bool operator==(const position_type& at) const { return at.current_ == end_ && !at.is_trailing_; }
    };

    // An empty pattern comes after each element.
    constexpr piece separator_from(iterator_t<V> at) {
        auto last = ranges::end(base_);
        if (at != last && ranges::empty(pattern_)) return (void)++at, piece(at, at);
        for (; at != last; ++at)
            if (iterator_t<V> after = at; __glassc::skip_pattern(after, last, pattern_)) return {at, after};
        return {at, at};
    }

    V base_ = V();
    Pattern pattern_ = Pattern();
    __glassc::pass_state<piece> first_separator_;

public:
    GLASSC_SPLITTING(split_view)
    constexpr position_type begin() {
        if (!first_separator_) first_separator_.emplace(separator_from(ranges::begin(base_)));
        return {*this, ranges::begin(base_), *first_separator_};
    }
    constexpr auto end() {
        if constexpr (common_range<V>) return position_type(*this, ranges::end(base_), {});
        else return end_marker(*this);
    }
};
GLASSC_SPLITTING_GUIDES(split_view)

template <input_range V, forward_range Pattern> requires view<V> && view<Pattern> &&
    indirectly_comparable<iterator_t<V>, iterator_t<Pattern>, equal_to> &&
    (forward_range<V> || __glassc::tiny_range<Pattern>)
class lazy_split_view : public view_interface<lazy_split_view<V, Pattern>> {
    template <bool IsConst> class inner_position;

    template <bool IsConst>
    class position_type : public __glassc::category_within<__glassc::const_if<IsConst, V>, input_iterator_tag> {
        friend position_type<!IsConst>;
        friend inner_position<IsConst>;
        using Base = __glassc::const_if<IsConst, V>;
        using Parent = __glassc::const_if<IsConst, lazy_split_view>;

        Parent* parent_ = nullptr;
        // Over a single pass, the view keeps the iterator.
        [[no_unique_address]] __glassc::present_if<forward_range<V>, iterator_t<Base>> current_{};
        bool is_trailing_ = false;

        constexpr auto& outer_position() const {
            if constexpr (forward_range<V>) return const_cast<iterator_t<Base>&>(current_);
            else return *parent_->current_;
        }
        constexpr bool is_at_end() const { return outer_position() == ranges::end(parent_->base_); }

        // With `skips`, it also moves past the pattern.
        constexpr bool meets_pattern(bool skips) const {
            if constexpr (forward_range<V>) {
                auto after = outer_position();
                return __glassc::skip_pattern(skips ? outer_position() : after, ranges::end(parent_->base_),
                                              parent_->pattern_);
            } else {
                if (!(*outer_position() == *ranges::begin(parent_->pattern_))) return false;
                if (skips) ++outer_position();
                return true;
            }
        }

    public:
        using iterator_concept = conditional_t<forward_range<Base>, forward_iterator_tag, input_iterator_tag>;
        using difference_type = range_difference_t<Base>;

        class value_type : public view_interface<value_type> {
            position_type start_ = position_type();

        public:
            value_type() = default;
            constexpr explicit value_type(position_type start) : start_(std::move(start)) {}
            constexpr inner_position<IsConst> begin() const { return inner_position<IsConst>(start_); }
            constexpr default_sentinel_t end() const noexcept { return default_sentinel; }
        };

        position_type() = default;
        constexpr explicit position_type(Parent& parent) requires(!forward_range<Base>)
            : parent_(std::addressof(parent)) {}
        constexpr position_type(Parent& parent, iterator_t<Base> at) requires forward_range<Base>
            : parent_(std::addressof(parent)), current_(std::move(at)) {}
        constexpr position_type(position_type<!IsConst> other)
            requires IsConst && convertible_to<iterator_t<V>, iterator_t<Base>>
            : parent_(other.parent_), current_(std::move(other.current_)), is_trailing_(other.is_trailing_) {}

        constexpr value_type operator*() const { return value_type(*this); }
        constexpr position_type& operator++() {
            is_trailing_ = false;
            if (!is_at_end() && ranges::empty(parent_->pattern_)) return (void)++outer_position(), *this;
            for (; !is_at_end(); ++outer_position())
                if (meets_pattern(true)) return void(is_trailing_ = is_at_end()), *this;
            return *this;
        }
        constexpr void operator++(int) requires(!forward_range<Base>)
        {
            ++*this;
        }
        GLASSC_POSTFIX_STEP(position_type, ++, forward_range<Base>)

        friend constexpr bool operator==(const position_type& a, const position_type& b) requires forward_range<Base>
        {
            return a.current_ == b.current_ && a.is_trailing_ == b.is_trailing_;
        }
        friend constexpr bool operator==(const position_type& at, default_sentinel_t) {
            return at.is_at_end() && !at.is_trailing_;
        }
    };

    template <bool IsConst>
    class inner_position : public __glassc::category_within<__glassc::const_if<IsConst, V>, forward_iterator_tag> {
        using Base = __glassc::const_if<IsConst, V>;
        position_type<IsConst> outer_ = position_type<IsConst>();
        bool has_moved_ = false;

    public:
        using iterator_concept = typename position_type<IsConst>::iterator_concept;
        using value_type = range_value_t<Base>;
        using difference_type = range_difference_t<Base>;

        inner_position() = default;
        constexpr explicit inner_position(position_type<IsConst> outer) : outer_(std::move(outer)) {}

        constexpr const iterator_t<Base>& base() const& noexcept { return outer_.outer_position(); }
        constexpr iterator_t<Base> base() && requires forward_range<V>
        {
            return std::move(outer_.outer_position());
        }
        constexpr decltype(auto) operator*() const { return *base(); }
        constexpr inner_position& operator++() {
            has_moved_ = true;
            if (forward_range<Base> || !ranges::empty(outer_.parent_->pattern_)) ++outer_.outer_position();
            return *this;
        }
        constexpr void operator++(int) requires(!forward_range<Base>)
        {
            ++*this;
        }
        GLASSC_POSTFIX_STEP(inner_position, ++, forward_range<Base>)

        friend constexpr bool operator==(const inner_position& a, const inner_position& b) requires forward_range<Base>
        {
            return a.base() == b.base();
        }
        constexpr bool operator==(default_sentinel_t) const {
            return outer_.is_at_end() ||
                (ranges::empty(outer_.parent_->pattern_) ? has_moved_ : outer_.meets_pattern(false));
        }
        friend constexpr decltype(auto) iter_move(const inner_position& at) GLASSC_RETURNS(ranges::iter_move(at.base()))
        friend constexpr void iter_swap(const inner_position& a, const inner_position& b) noexcept(
            noexcept(ranges::iter_swap(a.base(), b.base()))) requires indirectly_swappable<iterator_t<Base>>
        {
            ranges::iter_swap(a.base(), b.base());
        }
    };

    static constexpr bool is_simple = __glassc::simple_view<V> && __glassc::simple_view<Pattern>;

    V base_ = V();
    Pattern pattern_ = Pattern();
    [[no_unique_address]] __glassc::present_if<!forward_range<V>, __glassc::pass_state<iterator_t<V>>> current_;

public:
    GLASSC_SPLITTING(lazy_split_view)
    constexpr auto begin() {
        if constexpr (forward_range<V>) return position_type<is_simple>(*this, ranges::begin(base_));
        else return (void)current_.emplace(ranges::begin(base_)), position_type<false>(*this);
    }
    constexpr auto begin() const requires forward_range<V> && forward_range<const V> && forward_range<const Pattern>
    {
        return position_type<true>(*this, ranges::begin(base_));
    }
    constexpr auto end() requires forward_range<V> && common_range<V>
    {
        return position_type<is_simple>(*this, ranges::end(base_));
    }
    constexpr auto end() const {
        if constexpr (forward_range<V> && forward_range<const V> && common_range<const V> &&
                      forward_range<const Pattern>)
            return position_type<true>(*this, ranges::end(base_));
        else return default_sentinel;
    }
};
GLASSC_SPLITTING_GUIDES(lazy_split_view)

} // namespace ranges

namespace __glassc {
template <template <class, class> class View> struct make_split {
    template <ranges::viewable_range R, class Pattern>
    [[nodiscard]] constexpr auto operator()(R&& range, Pattern&& pattern) const
        -> decltype(View((R&&)range, (Pattern&&)pattern)) {
        return View((R&&)range, (Pattern&&)pattern);
    }
};
} // namespace __glassc

namespace ranges::views {
inline constexpr __glassc::adaptor_with_argument<__glassc::make_split<split_view>> split{};
inline constexpr __glassc::adaptor_with_argument<__glassc::make_split<lazy_split_view>> lazy_split{};
} // namespace ranges::views

} // namespace std
