// The views whose elements are stretches of neighbours [range.slide], [range.chunk.by].
#pragma once
#include <glassc/portable/ranges/parts.h>

namespace std {

namespace __glassc {
// Otherwise an iterator carries the last element of its window along, and that is the one to meet the end.
template <class R>
concept finds_last_window = indexed_range<R> || (ranges::bidirectional_range<R> && ranges::common_range<R>);
} // namespace __glassc

namespace ranges {

template <forward_range V> requires view<V>
class slide_view : public view_interface<slide_view<V>> {
    class end_marker;

    template <bool IsConst> class position_type {
        friend position_type<!IsConst>;
        friend slide_view;
        friend end_marker;
        using Base = __glassc::const_if<IsConst, V>;
        static constexpr bool carries_last_ = !__glassc::finds_last_window<Base>;

        // The last element of the window if it is carried, else the first.
        iterator_t<Base> leader_ = iterator_t<Base>();
        [[no_unique_address]] conditional_t<carries_last_, iterator_t<Base>, default_sentinel_t> first_{};
        range_difference_t<Base> width_ = 0;

        constexpr position_type(range_difference_t<Base> width, iterator_t<Base> leader, decltype(first_) first = {})
            : leader_(std::move(leader)), first_(std::move(first)), width_(width) {}

    public:
        using iterator_category = input_iterator_tag;
        using iterator_concept = __glassc::shared_tag<Base>;
        using difference_type = range_difference_t<Base>;
        using value_type = decltype(views::counted(std::declval<iterator_t<Base>&>(), 0));

        position_type() = default;
        constexpr position_type(position_type<!IsConst> other) requires __glassc::position_converts<V, Base>
            : leader_(std::move(other.leader_)), width_(other.width_) {
            if constexpr (other.carries_last_) leader_ = std::move(other.first_);
        }

        constexpr value_type operator*() const {
            if constexpr (carries_last_) return views::counted(first_, width_);
            else return views::counted(leader_, width_);
        }
        constexpr value_type operator[](difference_type index) const requires random_access_range<Base> {
            return *(*this + index);
        }

#define GLASSC_MOVE_BOTH(before, after) \
    if constexpr (carries_last_) before first_ after; \
    return (void)(before leader_ after), *this;
        constexpr position_type& operator++() { GLASSC_MOVE_BOTH(++, ) }
        constexpr position_type& operator--() requires bidirectional_range<Base> { GLASSC_MOVE_BOTH(--, ) }
        constexpr position_type& operator+=(difference_type count) requires random_access_range<Base> {
            GLASSC_MOVE_BOTH(, += count)
        }
#undef GLASSC_MOVE_BOTH
        GLASSC_STEPS_OF(position_type, iterator_concept)
        GLASSC_ORDER_BY(position_type, leader_, random_access_range<Base>)

        friend constexpr bool operator==(const position_type& a, const position_type& b) {
            return a.leader_ == b.leader_;
        }
        friend constexpr difference_type operator-(const position_type& a, const position_type& b)
            requires __glassc::measures_between<Base> {
            return a.leader_ - b.leader_;
        }
    };

    class end_marker {
        friend slide_view;
        sentinel_t<V> end_ = sentinel_t<V>();

        constexpr explicit end_marker(sentinel_t<V> end) : end_(std::move(end)) {}
        constexpr auto distance_to(const position_type<false>& at) const { return at.leader_ - end_; }

    public:
        end_marker() = default;
        constexpr bool operator==(const position_type<false>& at) const { return at.leader_ == end_; }
        GLASSC_DISTANCE_TO_END((), (position_type<false>), end_marker, __glassc::measures_rest<V>, last.distance_to(at))
    };

    template <class Self> static constexpr auto begin_of(Self& self) {
        using Position = position_type<is_const_v<Self>>;
        auto first = ranges::begin(self.base_);
        if constexpr (!Position::carries_last_) return Position(self.width_, first);
        else {
            auto search = [&] { return ranges::next(first, self.width_ - 1, ranges::end(self.base_)); };
            return Position(self.width_, self.searched_.get(self.base_, search), first);
        }
    }
    template <class Self> static constexpr auto end_of(Self& self) {
        using Position = position_type<is_const_v<Self>>;
        if constexpr (__glassc::indexed_range<decltype((self.base_))>)
            return begin_of(self) + range_difference_t<V>(self.size());
        else if constexpr (!Position::carries_last_) {
            auto search = [&] { return ranges::prev(ranges::end(self.base_), self.width_ - 1, ranges::begin(self.base_)); };
            return Position(self.width_, self.searched_.get(self.base_, search));
        } else if constexpr (common_range<V>)
            return Position(self.width_, ranges::end(self.base_), ranges::end(self.base_));
        else return end_marker(ranges::end(self.base_));
    }
    constexpr auto windows_among(range_difference_t<V> count) const {
        return make_unsigned_t<range_difference_t<V>>(count < width_ ? 0 : count - width_ + 1);
    }

    V base_;
    range_difference_t<V> width_;
    [[no_unique_address]] __glassc::cached_begin<conditional_t<__glassc::indexed_range<V>, view_base, V>> searched_;

public:
    constexpr explicit slide_view(V base, range_difference_t<V> width) noexcept(is_nothrow_move_constructible_v<V>)
        : base_(std::move(base)), width_(width) {}

    GLASSC_BASE(V)
    GLASSC_BOUNDS_IF((!(__glassc::simple_view<V> && __glassc::indexed_range<const V>)), __glassc::indexed_range<const V>)
    GLASSC_SIZE_FROM(V, windows_among(ranges::distance(base_)))
};
template <class R> slide_view(R&&, range_difference_t<R>) -> slide_view<views::all_t<R>>;
template <class V> inline constexpr bool enable_borrowed_range<slide_view<V>> = enable_borrowed_range<V>;

template <forward_range V, indirect_binary_predicate<iterator_t<V>, iterator_t<V>> Together>
requires view<V> && is_object_v<Together>
class chunk_by_view : public view_interface<chunk_by_view<V, Together>> {
    class position_type {
        friend chunk_by_view;
        chunk_by_view* parent_ = nullptr;
        iterator_t<V> start_{}, stop_{};

        constexpr position_type(chunk_by_view* parent, iterator_t<V> start, iterator_t<V> stop)
            : parent_(parent), start_(std::move(start)), stop_(std::move(stop)) {}

    public:
        using iterator_category = input_iterator_tag;
        using iterator_concept = __glassc::at_most<__glassc::shared_tag<V>, bidirectional_iterator_tag>;
        using value_type = subrange<iterator_t<V>>;
        using difference_type = range_difference_t<V>;

        position_type() = default;
        constexpr value_type operator*() const { return {start_, stop_}; }
        constexpr position_type& operator++() { return (void)(stop_ = parent_->stop_after(start_ = stop_)), *this; }
        constexpr position_type& operator--() requires bidirectional_range<V> {
            return (void)(start_ = parent_->start_before(stop_ = start_)), *this;
        }
        GLASSC_POSTFIX_STEPS(position_type, true, bidirectional_range<V>)

        friend constexpr bool operator==(const position_type& a, const position_type& b) { return a.start_ == b.start_; }
        friend constexpr bool operator==(const position_type& at, default_sentinel_t) { return at.start_ == at.stop_; }
    };

    constexpr iterator_t<V> stop_after(iterator_t<V> at) {
        auto last = ranges::end(base_);
        if (at == last) return at;
        for (auto before = at++; at != last && std::__invoke(*together_, *before, *at);) before = at++;
        return at;
    }
    constexpr iterator_t<V> start_before(iterator_t<V> at) {
        auto first = ranges::begin(base_);
        for (--at; at != first && std::__invoke(*together_, *ranges::prev(at), *at);) --at;
        return at;
    }

    V base_ = V();
    [[no_unique_address]] __glassc::assignable_box<Together> together_;
    __glassc::cached_begin<V> first_stop_;

public:
    chunk_by_view() requires default_initializable<V> && default_initializable<Together> = default;
    constexpr explicit chunk_by_view(V base, Together together) noexcept(is_nothrow_move_constructible_v<V> &&
                                                                         is_nothrow_move_constructible_v<Together>)
        : base_(std::move(base)), together_(in_place, std::move(together)) {}

    GLASSC_BASE(V)
    constexpr const Together& pred() const noexcept { return *together_; }
    constexpr position_type begin() {
        return {this, ranges::begin(base_), first_stop_.get(base_, [this] { return stop_after(ranges::begin(base_)); })};
    }
    constexpr auto end() {
        if constexpr (common_range<V>) return position_type(this, ranges::end(base_), ranges::end(base_));
        else return default_sentinel;
    }
};
template <class R, class Together> chunk_by_view(R&&, Together) -> chunk_by_view<views::all_t<R>, Together>;

namespace views {
inline constexpr __glassc::adaptor_with_argument<__glassc::make_view<slide_view>> slide{};
inline constexpr __glassc::adaptor_with_argument<__glassc::make_view_with<chunk_by_view>> chunk_by{};
} // namespace views

} // namespace ranges

} // namespace std
