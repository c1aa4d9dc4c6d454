// The views that cross a range in steps of several elements [range.stride], [range.chunk].
#pragma once
#include <glassc/portable/ranges/parts.h>

// The members of such an iterator. `missing_` is the part of its last step that lay beyond the end.
#define GLASSC_STRIDING_POSITION(View) \
    friend position_type<!IsConst>; \
    friend View; \
    using Base = __glassc::const_if<IsConst, V>; \
\
    iterator_t<Base> current_ = iterator_t<Base>(); \
    sentinel_t<Base> end_ = sentinel_t<Base>(); \
    range_difference_t<Base> step_ = 0, missing_ = 0; \
\
    constexpr position_type(__glassc::const_if<IsConst, View>& parent, iterator_t<Base> at, \
                            range_difference_t<Base> missing = 0) \
        : current_(std::move(at)), end_(ranges::end(parent.base_)), step_(parent.step_), missing_(missing) {} \
\
public: \
    using iterator_concept = __glassc::shared_tag<Base>; \
    using difference_type = range_difference_t<Base>; \
\
    position_type() requires default_initializable<iterator_t<Base>> = default; \
    constexpr position_type(position_type<!IsConst> other) \
        requires __glassc::position_converts<V, Base> && __glassc::end_converts<V, Base> \
        : current_(std::move(other.current_)), end_(std::move(other.end_)), step_(other.step_), \
          missing_(other.missing_) {} \
\
    GLASSC_BASE_ITERATOR \
    constexpr decltype(auto) operator[](difference_type index) const requires random_access_range<Base> { \
        return *(*this + index); \
    } \
    constexpr position_type& operator++() { \
        return void(missing_ = ranges::advance(current_, step_, end_)), *this; \
    } \
    constexpr position_type& operator--() requires bidirectional_range<Base> { \
        return ranges::advance(current_, missing_ - step_), void(missing_ = 0), *this; \
    } \
    constexpr position_type& operator+=(difference_type count) requires random_access_range<Base> { \
        if (count > 0) ranges::advance(current_, step_*(count - 1)), ++*this; \
        else if (count < 0) ranges::advance(current_, step_* count + missing_), missing_ = 0; \
        return *this; \
    } \
    GLASSC_STEPS_OF(position_type, iterator_concept) \
    GLASSC_ORDER_BY(position_type, current_, random_access_range<Base>) \
\
    friend constexpr bool operator==(const position_type& at, default_sentinel_t) { return at.current_ == at.end_; } \
    friend constexpr bool operator==(const position_type& a, const position_type& b) \
        requires equality_comparable<iterator_t<Base>> { \
        return a.current_ == b.current_; \
    } \
    friend constexpr difference_type operator-(const position_type& a, const position_type& b) \
        requires __glassc::measures_between<Base> { \
        if constexpr (forward_range<Base>) return (a.current_ - b.current_ + a.missing_ - b.missing_) / a.step_; \
        else return __glassc::steps_across(a.current_ - b.current_, a.step_); \
    } \
    GLASSC_DISTANCE_TO_END((), (position_type), default_sentinel_t, __glassc::measures_rest<Base>, \
                           __glassc::steps_across(at.current_ - at.end_, at.step_))

// The members of its view, whose const form must be a range of this `kind`.
#define GLASSC_STRIDING_VIEW(View, kind) \
    template <class Self> static constexpr auto begin_of(Self& self) { \
        return position_type<is_const_v<Self>>(self, ranges::begin(self.base_)); \
    } \
    template <class Self> static constexpr auto end_of(Self& self) { \
        using Base = __glassc::const_if<is_const_v<Self>, V>; \
        if constexpr (common_range<Base> && sized_range<Base> && forward_range<Base>) \
            return position_type<is_const_v<Self>>( \
                self, ranges::end(self.base_), (self.step_ - ranges::distance(self.base_) % self.step_) % self.step_); \
        else if constexpr (common_range<Base> && !bidirectional_range<Base>) \
            return position_type<is_const_v<Self>>(self, ranges::end(self.base_)); \
        else return default_sentinel; \
    } \
    GLASSC_STRIDES(View) \
    GLASSC_BOUNDS_IF((!__glassc::simple_view<V>), kind<const V>)

#define GLASSC_STRIDES(View) \
    V base_; \
    range_difference_t<V> step_; \
\
public: \
    constexpr explicit View(V base, range_difference_t<V> step) noexcept(is_nothrow_move_constructible_v<V>) \
        : base_(std::move(base)), step_(step) {} \
    GLASSC_BASE(V) \
    GLASSC_SIZE_FROM(V, make_unsigned_t<range_difference_t<V>>(__glassc::steps_across(ranges::distance(base_), step_)))

namespace std {

namespace __glassc {
// A part of a step counts as one, in either direction.
template <class T> constexpr T steps_across(T distance, T step) {
    return distance / step + (distance % step > 0) - (distance % step < 0);
}
} // namespace __glassc

namespace ranges {

template <input_range V> requires view<V>
class stride_view : public view_interface<stride_view<V>> {
    template <bool IsConst>
    class position_type : public __glassc::category_within<__glassc::const_if<IsConst, V>, random_access_iterator_tag> {
        GLASSC_STRIDING_POSITION(stride_view)
        GLASSC_SAME_ELEMENTS(position_type)
        using value_type = range_value_t<Base>;
        constexpr decltype(auto) operator*() const GLASSC_RETURNS(*current_)
    };
    GLASSC_STRIDING_VIEW(stride_view, range)
    constexpr range_difference_t<V> stride() const noexcept { return step_; }
};
template <class R> stride_view(R&&, range_difference_t<R>) -> stride_view<views::all_t<R>>;
template <class V> inline constexpr bool enable_borrowed_range<stride_view<V>> = enable_borrowed_range<V>;

// Over a single pass, all the chunks read through the one iterator that the view keeps.
template <view V> requires input_range<V>
class chunk_view : public view_interface<chunk_view<V>> {
#define GLASSC_READS_THROUGH_VIEW(name) \
    friend chunk_view; \
    chunk_view* parent_; \
    constexpr explicit name(chunk_view* parent) noexcept : parent_(parent) {} \
\
public: \
    using iterator_concept = input_iterator_tag; \
    using difference_type = range_difference_t<V>; \
    name(name&&) = default; \
    name& operator=(name&&) = default; \
    constexpr void operator++(int) { ++*this; }

    class element_position {
        GLASSC_READS_THROUGH_VIEW(element_position)
        using value_type = range_value_t<V>;

        constexpr const iterator_t<V>& base() const& noexcept { return *parent_->current_; }
        constexpr range_reference_t<V> operator*() const { return *base(); }
        constexpr element_position& operator++() {
            ++*parent_->current_;
            parent_->left_ = parent_->is_exhausted() ? 0 : parent_->left_ - 1;
            return *this;
        }
        constexpr bool operator==(default_sentinel_t) const noexcept { return parent_->left_ == 0; }
        GLASSC_DISTANCE_TO_END((), (element_position), default_sentinel_t, __glassc::measures_rest<V>,
                               difference_type(-at.parent_->left_in_chunk_()))

        friend constexpr range_rvalue_reference_t<V> iter_move(const element_position& at)
            GLASSC_RETURNS(ranges::iter_move(at.base()))
        friend constexpr void iter_swap(const element_position& a, const element_position& b) noexcept(
            noexcept(ranges::iter_swap(a.base(), b.base()))) requires indirectly_swappable<iterator_t<V>> {
            ranges::iter_swap(a.base(), b.base());
        }
    };

    class one_chunk : public view_interface<one_chunk> {
        friend chunk_view;
        chunk_view* parent_;
        constexpr explicit one_chunk(chunk_view* parent) noexcept : parent_(parent) {}

    public:
        constexpr element_position begin() const noexcept { return element_position(parent_); }
        constexpr default_sentinel_t end() const noexcept { return default_sentinel; }
        constexpr auto size() const requires __glassc::measures_rest<V> {
            return make_unsigned_t<range_difference_t<V>>(parent_->left_in_chunk_());
        }
    };

    class chunk_position {
        GLASSC_READS_THROUGH_VIEW(chunk_position)
        using value_type = one_chunk;

        constexpr value_type operator*() const noexcept { return value_type(parent_); }
        constexpr chunk_position& operator++() {
            ranges::advance(*parent_->current_, parent_->left_, ranges::end(parent_->base_));
            return void(parent_->left_ = parent_->step_), *this;
        }
        constexpr bool operator==(default_sentinel_t) const { return parent_->is_exhausted() && parent_->left_ != 0; }
        GLASSC_DISTANCE_TO_END((), (chunk_position), default_sentinel_t, __glassc::measures_rest<V>,
                               difference_type(-at.parent_->chunks_left_()))
    };
#undef GLASSC_READS_THROUGH_VIEW

    constexpr bool is_exhausted() { return *current_ == ranges::end(base_); }

    range_difference_t<V> left_ = 0;
    __glassc::pass_state<iterator_t<V>> current_;
    GLASSC_STRIDES(chunk_view)

    constexpr chunk_position begin() { return (void)current_.emplace(ranges::begin(base_)), void(left_ = step_), chunk_position(this); }
    constexpr default_sentinel_t end() const noexcept { return default_sentinel; }

    constexpr range_difference_t<V> left_in_chunk_() {
        range_difference_t<V> rest = ranges::end(base_) - *current_;
        return rest < left_ ? rest : left_;
    }
    constexpr range_difference_t<V> chunks_left_() {
        range_difference_t<V> rest = ranges::end(base_) - *current_;
        return rest < left_ ? rest != 0 : __glassc::steps_across<decltype(rest)>(rest - left_, step_) + 1;
    }
};

template <view V> requires forward_range<V>
class chunk_view<V> : public view_interface<chunk_view<V>> {
    template <bool IsConst> class position_type {
        GLASSC_STRIDING_POSITION(chunk_view)
        using iterator_category = input_iterator_tag;
        using value_type = decltype(views::take(std::declval<subrange<iterator_t<Base>, sentinel_t<Base>>>(), 0));
        constexpr value_type operator*() const {
            return views::take(subrange<iterator_t<Base>, sentinel_t<Base>>(current_, end_), step_);
        }
    };
    GLASSC_STRIDING_VIEW(chunk_view, forward_range)
};
template <class R> chunk_view(R&&, range_difference_t<R>) -> chunk_view<views::all_t<R>>;
template <class V>
inline constexpr bool enable_borrowed_range<chunk_view<V>> = forward_range<V> && enable_borrowed_range<V>;

namespace views {
inline constexpr __glassc::adaptor_with_argument<__glassc::make_view<stride_view>> stride{};
inline constexpr __glassc::adaptor_with_argument<__glassc::make_view<chunk_view>> chunk{};
} // namespace views

} // namespace ranges

} // namespace std

#undef GLASSC_STRIDES
#undef GLASSC_STRIDING_VIEW
#undef GLASSC_STRIDING_POSITION
