// A view of C++23 describes its walk as a cursor, and `cursor_iterator` makes an iterator of that.
//
// A cursor has `value_type`, `difference_type`, `strength`, `read` and `next`; then `is_at` to go forward, `previous` to
// go back, and `jump` and `distance_from` for random access. `reached` compares it with the end of a `cursor_sentinel`.
#pragma once
#include <glassc/portable/ranges/adaptors.h>
#include <glassc/portable/ranges/boxes.h>

namespace std::__glassc {

enum walk { single_pass, forwards, both_ways, random_access };

template <class Range>
inline constexpr walk walk_of = ranges::random_access_range<Range> ? random_access
    : ranges::bidirectional_range<Range>                           ? both_ways
    : ranges::forward_range<Range>                                 ? forwards
                                                                   : single_pass;

constexpr walk weakest(initializer_list<walk> walks) {
    walk least = random_access;
    for (walk each : walks) least = each < least ? each : least;
    return least;
}

template <class End> struct cursor_sentinel {
    End end;
};

template <class Cursor> class cursor_iterator : public Cursor {
    static constexpr walk strength_ = Cursor::strength;
    using Reference = decltype(declval<const Cursor&>().read());

public:
    using value_type = typename Cursor::value_type;
    using difference_type = typename Cursor::difference_type;
    using iterator_concept = tuple_element_t<
        strength_,
        tuple<input_iterator_tag, forward_iterator_tag, bidirectional_iterator_tag, random_access_iterator_tag>>;
    using iterator_category = conditional_t<is_reference_v<Reference>, iterator_concept, input_iterator_tag>;

    cursor_iterator() = default;
    constexpr explicit cursor_iterator(in_place_t, Cursor cursor) : Cursor(std::move(cursor)) {}

    constexpr Reference operator*() const { return this->read(); }
    constexpr Reference operator[](difference_type offset) const requires(strength_ == random_access)
    {
        return *(*this + offset);
    }

    constexpr cursor_iterator& operator++() { return this->next(), *this; }
    constexpr cursor_iterator& operator--() requires(strength_ >= both_ways)
    {
        return this->previous(), *this;
    }
    constexpr void operator++(int) requires(strength_ == single_pass)
    {
        this->next();
    }
    constexpr cursor_iterator operator++(int) requires(strength_ >= forwards)
    {
        cursor_iterator before = *this;
        return this->next(), before;
    }
    constexpr cursor_iterator operator--(int) requires(strength_ >= both_ways)
    {
        cursor_iterator before = *this;
        return this->previous(), before;
    }

    constexpr cursor_iterator& operator+=(difference_type offset) requires(strength_ == random_access)
    {
        return this->jump(offset), *this;
    }
    constexpr cursor_iterator& operator-=(difference_type offset) requires(strength_ == random_access)
    {
        return *this += -offset;
    }
    constexpr cursor_iterator operator+(difference_type offset) const requires(strength_ == random_access)
    {
        return cursor_iterator(*this) += offset;
    }
    constexpr cursor_iterator operator-(difference_type offset) const requires(strength_ == random_access)
    {
        return *this + -offset;
    }
    friend constexpr cursor_iterator operator+(difference_type offset, const cursor_iterator& at)
        requires(strength_ == random_access)
    {
        return at + offset;
    }
    constexpr difference_type operator-(const cursor_iterator& other) const requires(strength_ == random_access)
    {
        return this->distance_from(other);
    }

    constexpr bool operator==(const cursor_iterator& other) const requires(strength_ >= forwards)
    {
        return this->is_at(other);
    }
    constexpr strong_ordering operator<=>(const cursor_iterator& other) const requires(strength_ == random_access)
    {
        return this->distance_from(other) <=> 0;
    }
    template <class End> constexpr bool operator==(const cursor_sentinel<End>& last) const {
        return this->reached(last.end);
    }

    friend constexpr decltype(auto) iter_move(const cursor_iterator& at) {
        if constexpr (requires { at.take(); }) return at.take();
        else if constexpr (is_lvalue_reference_v<Reference>) return std::move(*at);
        else return *at;
    }
};

template <class Cursor> constexpr cursor_iterator<Cursor> iterate(Cursor cursor) {
    return cursor_iterator<Cursor>(in_place, std::move(cursor));
}
template <class End> constexpr cursor_sentinel<End> stop_at(End end) { return {std::move(end)}; }

template <class Range> concept ends_in_iterator = ranges::forward_range<Range> && ranges::common_range<Range>;
template <class Range> concept indexed_range = ranges::random_access_range<Range> && ranges::sized_range<Range>;

// A view of one other. `Derived` has `first_in`, `last_in` and `count_in`, for a const view as well as for a mutable one.
template <class Derived, class View> class view_over : public ranges::view_interface<Derived> {
public:
    view_over() requires default_initializable<View>
    = default;
    constexpr explicit view_over(View base) : base_(std::move(base)) {}

    constexpr View base() const& requires copy_constructible<View>
    {
        return base_;
    }
    constexpr View base() && { return std::move(base_); }

    constexpr auto begin() { return static_cast<Derived&>(*this).first_in(base_); }
    constexpr auto end() { return static_cast<Derived&>(*this).last_in(base_); }
    constexpr auto size() requires ranges::sized_range<View>
    {
        return static_cast<Derived&>(*this).count_in(ranges::size(base_));
    }
    constexpr auto begin() const requires(walk_of<const View> >= forwards)
    {
        return static_cast<const Derived&>(*this).first_in(base_);
    }
    constexpr auto end() const requires(walk_of<const View> >= forwards)
    {
        return static_cast<const Derived&>(*this).last_in(base_);
    }
    constexpr auto size() const requires ranges::sized_range<const View>
    {
        return static_cast<const Derived&>(*this).count_in(ranges::size(base_));
    }

private:
    View base_ = View();
};

// The cursor that moves as its one iterator does.
template <class Base> struct following_cursor {
    using difference_type = ranges::range_difference_t<Base>;
    static constexpr walk strength = walk_of<Base>;

    ranges::iterator_t<Base> at = ranges::iterator_t<Base>();

    constexpr const ranges::iterator_t<Base>& base() const { return at; }
    constexpr void next() { ++at; }
    constexpr void previous() { --at; }
    constexpr void jump(difference_type offset) { at += offset; }
    constexpr bool is_at(const following_cursor& other) const { return at == other.at; }
    constexpr bool reached(const auto& end) const { return at == end; }
    constexpr difference_type distance_from(const following_cursor& other) const { return at - other.at; }
};

} // namespace std::__glassc
