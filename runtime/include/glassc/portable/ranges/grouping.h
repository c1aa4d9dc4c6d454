// The views that take a range's elements in steps or groups [range.stride], [range.chunk], [range.slide], [range.adjacent],
// [range.chunk.by].
#pragma once
#include <glassc/portable/ranges/products.h>

namespace std {

namespace __glassc {

// `missing` is the part of the last step that lay beyond the end.
template <class Base> struct stepping_cursor : following_cursor<Base> {
    using typename following_cursor<Base>::difference_type;

    ranges::sentinel_t<Base> end{};
    difference_type step = 0, missing = 0;

    constexpr void next() { missing = ranges::advance(this->at, step, end); }
    constexpr void previous() { jump(-1); }
    constexpr void jump(difference_type offset) {
        if (offset > 0) missing = ranges::advance(this->at, step * offset, end);
        else if (offset < 0) ranges::advance(this->at, step * offset + missing), missing = 0;
    }
    constexpr difference_type distance_from(const stepping_cursor& other) const {
        return (this->at - other.at + missing - other.missing) / step;
    }
};

template <class Base> struct stride_cursor : stepping_cursor<Base> {
    using value_type = ranges::range_value_t<Base>;

    constexpr decltype(auto) read() const { return *this->at; }
    constexpr decltype(auto) take() const { return ranges::iter_move(this->at); }
};

template <class Base> struct chunk_cursor : stepping_cursor<Base> {
    using value_type =
        decltype(views::take(declval<ranges::subrange<ranges::iterator_t<Base>, ranges::sentinel_t<Base>>>(), 0));

    constexpr value_type read() const {
        return views::take(ranges::subrange<ranges::iterator_t<Base>, ranges::sentinel_t<Base>>(this->at, this->end),
                           this->step);
    }
};

template <class Derived, class View, template <class> class Cursor>
class stepping_view : public view_over<Derived, View> {
public:
    constexpr explicit stepping_view(View base, ranges::range_difference_t<View> step)
        : view_over<Derived, View>(std::move(base)), step_(step) {}

protected:
    ranges::range_difference_t<View> step_;

private:
    friend view_over<Derived, View>;

    template <class Base> constexpr auto first_in(Base& base) const {
        return __glassc::iterate(Cursor<Base>{{{ranges::begin(base)}, ranges::end(base), step_}});
    }
    template <class Base> constexpr auto last_in(Base& base) const {
        if constexpr (ends_in_iterator<Base> && ranges::sized_range<Base>)
            return __glassc::iterate(Cursor<Base>{
                {{ranges::end(base)}, ranges::end(base), step_, (step_ - ranges::distance(base) % step_) % step_}});
        else if constexpr (ends_in_iterator<Base> && !ranges::bidirectional_range<Base>)
            return __glassc::iterate(Cursor<Base>{{{ranges::end(base)}, ranges::end(base), step_}});
        else return __glassc::stop_at(ranges::end(base));
    }
    template <class Size> constexpr Size count_in(Size size) const { return size / step_ + (size % step_ != 0); }
};

// `at` is the last element of the window, so that it is the one to meet the end.
template <class Base> struct window_cursor : following_cursor<Base> {
    using typename following_cursor<Base>::difference_type;

    ranges::iterator_t<Base> start{};
    difference_type width = 0;

    constexpr void next() { ++this->at, ++start; }
    constexpr void previous() { --this->at, --start; }
    constexpr void jump(difference_type offset) { this->at += offset, start += offset; }
};

template <class Base> struct slide_cursor : window_cursor<Base> {
    using value_type = decltype(views::counted(declval<ranges::iterator_t<Base>>(), 0));

    constexpr value_type read() const { return views::counted(this->start, this->width); }
};

template <class T, size_t> using repeated = T;

template <class Indices> struct neighbours;
template <size_t... Index> struct neighbours<index_sequence<Index...>> {
    template <class Base> struct cursor : window_cursor<Base> {
        using value_type = tuple<repeated<ranges::range_value_t<Base>, Index>...>;

        constexpr auto read() const { return __glassc::read_all(ranges::next(this->start, Index)...); }
        constexpr auto take() const { return __glassc::take_all(ranges::next(this->start, Index)...); }
    };
};

template <class Derived, class View, template <class> class Cursor>
class window_view : public view_over<Derived, View> {
public:
    constexpr explicit window_view(View base, ranges::range_difference_t<View> width)
        : view_over<Derived, View>(std::move(base)), width_(width) {}

private:
    friend view_over<Derived, View>;

    template <class Base> constexpr auto first_in(Base& base) const {
        auto start = ranges::begin(base);
        return __glassc::iterate(Cursor<Base>{{{ranges::next(start, width_ - 1, ranges::end(base))}, start, width_}});
    }
    template <class Base> constexpr auto last_in(Base& base) const {
        if constexpr (indexed_range<Base>) return first_in(base) + count_in(ranges::size(base));
        else if constexpr (ranges::common_range<Base>) {
            auto end = ranges::end(base), start = end;
            if constexpr (ranges::bidirectional_range<Base>) ranges::advance(start, 1 - width_, ranges::begin(base));
            return __glassc::iterate(Cursor<Base>{{{end}, start, width_}});
        } else return __glassc::stop_at(ranges::end(base));
    }
    template <class Size> constexpr Size count_in(Size size) const {
        return size < Size(width_) ? 0 : size - width_ + 1;
    }

    ranges::range_difference_t<View> width_;
};

} // namespace __glassc

namespace ranges {

template <input_range View> requires view<View>
class stride_view : public __glassc::stepping_view<stride_view<View>, View, __glassc::stride_cursor> {
public:
    using stride_view::stepping_view::stepping_view;
    constexpr range_difference_t<View> stride() const noexcept { return this->step_; }
};
template <class Range> stride_view(Range&&, range_difference_t<Range>) -> stride_view<views::all_t<Range>>;
template <class View> inline constexpr bool enable_borrowed_range<stride_view<View>> = enable_borrowed_range<View>;

// Over a single pass, all the chunks read through the one iterator that the view keeps.
template <view View> requires input_range<View>
class chunk_view : public view_interface<chunk_view<View>> {
    struct Walk {
        using difference_type = range_difference_t<View>;
        static constexpr __glassc::walk strength = __glassc::single_pass;

        chunk_view* parent;

        constexpr bool is_exhausted() const { return *parent->at_ == ranges::end(parent->base_); }
    };
    struct Inner : Walk {
        using value_type = range_value_t<View>;

        constexpr range_reference_t<View> read() const { return **this->parent->at_; }
        constexpr void next() { ++*this->parent->at_, --this->parent->left_; }
        constexpr bool reached(default_sentinel_t) const { return this->parent->left_ == 0 || this->is_exhausted(); }
    };
    struct Outer : Walk {
        using value_type = subrange<__glassc::cursor_iterator<Inner>, __glassc::cursor_sentinel<default_sentinel_t>>;

        constexpr value_type read() const { return {__glassc::iterate(Inner{{this->parent}}), {}}; }
        constexpr void next() {
            ranges::advance(*this->parent->at_, this->parent->left_, ranges::end(this->parent->base_));
            this->parent->left_ = this->parent->width_;
        }
        constexpr bool reached(default_sentinel_t) const { return this->parent->left_ != 0 && this->is_exhausted(); }
    };

    View base_;
    range_difference_t<View> width_, left_ = 0;
    __glassc::pass_state<iterator_t<View>> at_;

public:
    constexpr explicit chunk_view(View base, range_difference_t<View> width) : base_(std::move(base)), width_(width) {}

    constexpr auto begin() {
        return at_.emplace(ranges::begin(base_)), left_ = width_, __glassc::iterate(Outer{{this}});
    }
    constexpr auto end() const noexcept { return __glassc::stop_at(default_sentinel); }
};

template <view View> requires forward_range<View>
class chunk_view<View> : public __glassc::stepping_view<chunk_view<View>, View, __glassc::chunk_cursor> {
public:
    using chunk_view::stepping_view::stepping_view;
};
template <class Range> chunk_view(Range&&, range_difference_t<Range>) -> chunk_view<views::all_t<Range>>;
template <class View>
inline constexpr bool enable_borrowed_range<chunk_view<View>> = forward_range<View> && enable_borrowed_range<View>;

template <forward_range View> requires view<View>
class slide_view : public __glassc::window_view<slide_view<View>, View, __glassc::slide_cursor> {
public:
    using slide_view::window_view::window_view;
};
template <class Range> slide_view(Range&&, range_difference_t<Range>) -> slide_view<views::all_t<Range>>;
template <class View> inline constexpr bool enable_borrowed_range<slide_view<View>> = enable_borrowed_range<View>;

template <forward_range View, size_t Width> requires view<View> && (Width > 0)
class adjacent_view : public __glassc::window_view<adjacent_view<View, Width>, View,
                                                   __glassc::neighbours<make_index_sequence<Width>>::template cursor> {
public:
    constexpr explicit adjacent_view(View base) : adjacent_view::window_view(std::move(base), Width) {}
};
template <class View, size_t Width>
inline constexpr bool enable_borrowed_range<adjacent_view<View, Width>> = enable_borrowed_range<View>;

template <forward_range View, indirect_binary_predicate<iterator_t<View>, iterator_t<View>> Together>
requires view<View> && is_object_v<Together>
class chunk_by_view : public view_interface<chunk_by_view<View, Together>> {
    using Iterator = iterator_t<View>;

    struct Cursor {
        using value_type = subrange<Iterator>;
        using difference_type = range_difference_t<View>;
        static constexpr __glassc::walk strength = bidirectional_range<View> ? __glassc::both_ways : __glassc::forwards;

        chunk_by_view* parent = nullptr;
        Iterator start{}, stop{};

        constexpr value_type read() const { return {start, stop}; }
        constexpr void next() {
            start = stop;
            auto end = ranges::end(parent->base_);
            if (stop != end)
                for (Iterator before = stop++; stop != end && std::__invoke(*parent->together_, *before, *stop);)
                    before = stop++;
        }
        constexpr void previous() {
            stop = start--;
            while (start != ranges::begin(parent->base_) &&
                   std::__invoke(*parent->together_, *ranges::prev(start), *start))
                --start;
        }
        constexpr bool is_at(const Cursor& other) const { return start == other.start; }
        constexpr bool reached(default_sentinel_t) const { return start == stop; }
    };

    View base_;
    __glassc::assignable_box<Together> together_;
    __glassc::pass_state<Iterator> first_stop_;

public:
    constexpr explicit chunk_by_view(View base, Together together)
        : base_(std::move(base)), together_(in_place, std::move(together)) {}

    constexpr View base() const& requires copy_constructible<View>
    {
        return base_;
    }
    constexpr View base() && { return std::move(base_); }
    constexpr const Together& pred() const { return *together_; }

    constexpr auto begin() {
        Cursor cursor{this, ranges::begin(base_), first_stop_ ? *first_stop_ : ranges::begin(base_)};
        if (!first_stop_) cursor.next(), first_stop_.emplace(cursor.stop);
        return __glassc::iterate(cursor);
    }
    constexpr auto end() {
        if constexpr (common_range<View>)
            return __glassc::iterate(Cursor{this, ranges::end(base_), ranges::end(base_)});
        else return __glassc::stop_at(default_sentinel);
    }
};
template <class Range, class Together> chunk_by_view(Range&&, Together) -> chunk_by_view<views::all_t<Range>, Together>;

} // namespace ranges

namespace __glassc {

template <size_t Width> struct make_adjacent {
    template <ranges::viewable_range Range> requires ranges::forward_range<Range>
    constexpr auto operator()(Range&& range) const {
        if constexpr (Width == 0) return views::empty<tuple<>>;
        else return ranges::adjacent_view<views::all_t<Range>, Width>(views::all(std::forward<Range>(range)));
    }
};

template <size_t Width> struct make_adjacent_transform {
    template <ranges::viewable_range Range, class Function>
    constexpr auto operator()(Range&& range, Function function) const {
        return views::transform(make_adjacent<Width>()(std::forward<Range>(range)),
                                spreading<Function>{std::move(function)});
    }
};

struct make_chunk_by {
    template <ranges::viewable_range Range, class Together>
    constexpr auto operator()(Range&& range, Together together) const {
        return ranges::chunk_by_view<views::all_t<Range>, Together>(views::all(std::forward<Range>(range)),
                                                                    std::move(together));
    }
};

} // namespace __glassc

namespace ranges::views {

inline constexpr __glassc::adaptor_with_argument<__glassc::make_view<stride_view>> stride{};
inline constexpr __glassc::adaptor_with_argument<__glassc::make_view<chunk_view>> chunk{};
inline constexpr __glassc::adaptor_with_argument<__glassc::make_view<slide_view>> slide{};
inline constexpr __glassc::adaptor_with_argument<__glassc::make_chunk_by> chunk_by{};
template <size_t Width> inline constexpr __glassc::bound_adaptor<__glassc::make_adjacent<Width>> adjacent{};
template <size_t Width>
inline constexpr __glassc::adaptor_with_argument<__glassc::make_adjacent_transform<Width>> adjacent_transform{};
inline constexpr __glassc::bound_adaptor<__glassc::make_adjacent<2>> pairwise{};
inline constexpr __glassc::adaptor_with_argument<__glassc::make_adjacent_transform<2>> pairwise_transform{};

} // namespace ranges::views

} // namespace std
