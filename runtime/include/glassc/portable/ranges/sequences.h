// The views that repeat, join or requalify elements [range.repeat], [range.join.with], [range.as.rvalue], [range.as.const].
#pragma once
#include <glassc/portable/const_iterator.h>
#include <glassc/portable/ranges/cursor.h>

namespace std {

namespace __glassc {

template <class T> struct repeat_cursor : following_cursor<ranges::iota_view<ptrdiff_t>> {
    using value_type = T;
    using difference_type = ptrdiff_t;

    const T* value = nullptr;

    constexpr const T& read() const { return *value; }
};

template <class Base> struct moving_cursor : following_cursor<Base> {
    using value_type = ranges::range_value_t<Base>;

    constexpr ranges::range_rvalue_reference_t<Base> read() const { return ranges::iter_move(this->at); }
};

template <class Base> struct const_cursor : following_cursor<Base> {
    using value_type = ranges::range_value_t<Base>;

    constexpr iter_const_reference_t<ranges::iterator_t<Base>> read() const { return *this->at; }
};

template <class Derived, class View, template <class> class Cursor>
class requalified_view : public view_over<Derived, View> {
public:
    using view_over<Derived, View>::view_over;

private:
    friend view_over<Derived, View>;

    template <class Base> static constexpr auto first_in(Base& base) {
        return __glassc::iterate(Cursor<Base>{{ranges::begin(base)}});
    }
    template <class Base> static constexpr auto last_in(Base& base) {
        if constexpr (ends_in_iterator<Base>) return __glassc::iterate(Cursor<Base>{{ranges::end(base)}});
        else return __glassc::stop_at(ranges::end(base));
    }
    static constexpr auto count_in(auto size) { return size; }
};

// `Parent` is the join_with_view, and the others are its members, all const or none.
template <class Parent, class Base, class Pattern> struct joining_cursor {
    using Part = ranges::range_reference_t<Base>;
    using value_type = common_type_t<ranges::range_value_t<Part>, ranges::range_value_t<Pattern>>;
    using Element = common_reference_t<ranges::range_reference_t<Part>, ranges::range_reference_t<Pattern>>;
    using difference_type = ptrdiff_t;
    static constexpr bool goes_back = ends_in_iterator<Part> && ends_in_iterator<Pattern>;
    static constexpr walk strength = is_reference_v<Part>
        ? weakest({walk_of<Base>, walk_of<Part>, walk_of<Pattern>, goes_back ? both_ways : forwards})
        : single_pass;

    Parent* parent = nullptr;
    ranges::iterator_t<Base> outer = ranges::iterator_t<Base>();
    // Empty in the separator before `outer`, and at the end.
    optional<ranges::iterator_t<Part>> inner;
    ranges::iterator_t<Pattern> separator{};

    constexpr Element read() const {
        if (inner) return **inner;
        return *separator;
    }
    constexpr void next() {
        if (inner) ++*inner;
        else ++separator;
        skip_ended();
    }
    constexpr void previous() {
        for (;;) {
            if (inner && *inner != ranges::begin(part())) return void(--*inner);
            if (inner) inner.reset(), separator = ranges::end(parent->pattern_);
            if (!reached(default_sentinel) && separator != ranges::begin(parent->pattern_)) return void(--separator);
            --outer, inner.emplace(ranges::end(part()));
        }
    }
    constexpr bool is_at(const joining_cursor& other) const {
        return outer == other.outer && inner == other.inner &&
            (inner || reached(default_sentinel) || separator == other.separator);
    }
    constexpr bool reached(default_sentinel_t) const { return outer == ranges::end(parent->base_); }

    constexpr auto& part() const {
        if constexpr (is_reference_v<Part>) {
            Part&& whole = *outer;
            return static_cast<Part&>(whole);
        } else return *parent->part_;
    }
    constexpr void enter() {
        if constexpr (!is_reference_v<Part>) parent->part_.keep_result([&] { return *outer; });
        inner.emplace(ranges::begin(part()));
    }
    // Moves past whatever has ended.
    constexpr void skip_ended() {
        while (inner ? *inner == ranges::end(part()) : separator == ranges::end(parent->pattern_)) {
            if (!inner) enter();
            else if (inner.reset(), ++outer, separator = ranges::begin(parent->pattern_); reached(default_sentinel))
                return;
        }
    }
};

} // namespace __glassc

namespace ranges {

template <move_constructible T, semiregular Bound = unreachable_sentinel_t> requires is_object_v<T>
class repeat_view : public view_interface<repeat_view<T, Bound>> {
    static constexpr bool is_bounded_ = !same_as<Bound, unreachable_sentinel_t>;

    __glassc::assignable_box<T> value_;
    Bound bound_ = Bound();

public:
    repeat_view() requires default_initializable<T>
    = default;
    constexpr explicit repeat_view(T value, Bound bound = Bound())
        : value_(in_place, std::move(value)), bound_(bound) {}

    constexpr auto begin() const {
        return __glassc::iterate(__glassc::repeat_cursor<T>{{}, __builtin_addressof(*value_)});
    }
    constexpr auto end() const {
        if constexpr (is_bounded_) return begin() + bound_;
        else return unreachable_sentinel;
    }
    constexpr auto size() const requires is_bounded_
    {
        return make_unsigned_t<Bound>(bound_);
    }
};
template <class T, class Bound = unreachable_sentinel_t> repeat_view(T, Bound = Bound()) -> repeat_view<T, Bound>;

template <view View> requires input_range<View>
class as_rvalue_view : public __glassc::requalified_view<as_rvalue_view<View>, View, __glassc::moving_cursor> {
public:
    using as_rvalue_view::requalified_view::requalified_view;
};
template <class Range> as_rvalue_view(Range&&) -> as_rvalue_view<views::all_t<Range>>;
template <class View> inline constexpr bool enable_borrowed_range<as_rvalue_view<View>> = enable_borrowed_range<View>;

template <view View> requires input_range<View>
class as_const_view : public __glassc::requalified_view<as_const_view<View>, View, __glassc::const_cursor> {
public:
    using as_const_view::requalified_view::requalified_view;
};
template <class Range> as_const_view(Range&&) -> as_const_view<views::all_t<Range>>;
template <class View> inline constexpr bool enable_borrowed_range<as_const_view<View>> = enable_borrowed_range<View>;

template <input_range View, forward_range Pattern>
requires view<View> && input_range<range_reference_t<View>> && view<Pattern>
class join_with_view : public view_interface<join_with_view<View, Pattern>> {
    template <class, class, class> friend struct __glassc::joining_cursor;
    using Inner = range_reference_t<View>;

    View base_;
    Pattern pattern_;
    __glassc::pass_state<conditional_t<is_reference_v<Inner>, char, remove_cv_t<Inner>>> part_;

    template <class Self, class Base, class Separator>
    static constexpr auto first_(Self& self, Base& base, Separator&) {
        __glassc::joining_cursor<Self, Base, Separator> cursor{&self, ranges::begin(base)};
        if (!cursor.reached(default_sentinel)) cursor.enter(), cursor.skip_ended();
        return __glassc::iterate(std::move(cursor));
    }
    template <class Self, class Base, class Separator> static constexpr auto last_(Self& self, Base& base, Separator&) {
        using Cursor = __glassc::joining_cursor<Self, Base, Separator>;
        if constexpr (Cursor::strength >= __glassc::forwards && common_range<Base>)
            return __glassc::iterate(Cursor{&self, ranges::end(base)});
        else return __glassc::stop_at(default_sentinel);
    }

public:
    constexpr explicit join_with_view(View base, Pattern pattern)
        : base_(std::move(base)), pattern_(std::move(pattern)) {}

    constexpr View base() const& requires copy_constructible<View>
    {
        return base_;
    }
    constexpr View base() && { return std::move(base_); }

    constexpr auto begin() { return first_(*this, base_, pattern_); }
    constexpr auto end() { return last_(*this, base_, pattern_); }
    constexpr auto begin() const
        requires forward_range<const View> && forward_range<const Pattern> && is_reference_v<Inner>
    {
        return first_(*this, base_, pattern_);
    }
    constexpr auto end() const
        requires forward_range<const View> && forward_range<const Pattern> && is_reference_v<Inner>
    {
        return last_(*this, base_, pattern_);
    }
};
template <class Range, class Pattern>
join_with_view(Range&&, Pattern&&) -> join_with_view<views::all_t<Range>, views::all_t<Pattern>>;

} // namespace ranges

namespace __glassc {

struct make_repeat {
    template <class T, class... Bound> constexpr auto operator()(T value, Bound... bound) const {
        return ranges::repeat_view<T, Bound...>(std::move(value), bound...);
    }
};

struct make_as_const {
    template <ranges::viewable_range Range> constexpr auto operator()(Range&& range) const {
        using Plain = remove_cvref_t<Range>;
        if constexpr (ranges::constant_range<views::all_t<Range>>) return views::all(std::forward<Range>(range));
        else if constexpr (is_lvalue_reference_v<Range> && ranges::constant_range<const Plain> && !ranges::view<Plain>)
            return ranges::ref_view<const Plain>(range);
        else return make_view<ranges::as_const_view>()(std::forward<Range>(range));
    }
};

struct make_join_with {
    template <ranges::viewable_range Range, class Pattern>
    constexpr auto operator()(Range&& range, Pattern&& pattern) const {
        using Element = ranges::range_value_t<ranges::range_reference_t<Range>>;
        if constexpr (convertible_to<Pattern, Element>)
            return ranges::join_with_view(std::forward<Range>(range),
                                          ranges::single_view<Element>(std::forward<Pattern>(pattern)));
        else return ranges::join_with_view(std::forward<Range>(range), std::forward<Pattern>(pattern));
    }
};

} // namespace __glassc

namespace ranges::views {

inline constexpr __glassc::make_repeat repeat{};
inline constexpr __glassc::bound_adaptor<__glassc::make_view<as_rvalue_view>> as_rvalue{};
inline constexpr __glassc::bound_adaptor<__glassc::make_as_const> as_const{};
inline constexpr __glassc::adaptor_with_argument<__glassc::make_join_with> join_with{};

} // namespace ranges::views

} // namespace std
