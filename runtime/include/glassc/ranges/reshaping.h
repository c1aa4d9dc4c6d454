// The views that give the same elements through other iterators [range.common], [range.reverse].
#pragma once
#include <glassc/common_iterator.h>
#include <glassc/ranges/views.h>

namespace std {

namespace ranges {

template <view V> requires(!common_range<V> && copyable<iterator_t<V>>)
class common_view : public view_interface<common_view<V>> {
    template <class Base> static constexpr bool is_indexed = random_access_range<Base> && sized_range<Base>;
    template <class Base> static constexpr auto begin_of(Base& base) {
        if constexpr (is_indexed<Base>) return ranges::begin(base);
        else return common_iterator<iterator_t<Base>, sentinel_t<Base>>(ranges::begin(base));
    }
    template <class Base> static constexpr auto end_of(Base& base) {
        if constexpr (is_indexed<Base>) return ranges::begin(base) + ranges::distance(base);
        else return common_iterator<iterator_t<Base>, sentinel_t<Base>>(ranges::end(base));
    }

    V base_ = V();

public:
    common_view() requires default_initializable<V>
    = default;
    constexpr explicit common_view(V base) noexcept(__is_nothrow_constructible(V, V&&)) : base_(std::move(base)) {}

    GLASSC_BASE(V)
    GLASSC_SAME_SIZE(V)
    constexpr auto begin() requires(!__glassc::simple_view<V>)
    {
        return begin_of(base_);
    }
    constexpr auto end() requires(!__glassc::simple_view<V>)
    {
        return end_of(base_);
    }
    constexpr auto begin() const requires range<const V>
    {
        return begin_of(base_);
    }
    constexpr auto end() const requires range<const V>
    {
        return end_of(base_);
    }
};
template <class R> common_view(R&&) -> common_view<views::all_t<R>>;
template <class V> inline constexpr bool enable_borrowed_range<common_view<V>> = enable_borrowed_range<V>;

template <view V> requires bidirectional_range<V>
class reverse_view : public view_interface<reverse_view<V>> {
    static constexpr bool walks_to_end =
        !common_range<V> && !(random_access_range<V> && sized_sentinel_for<sentinel_t<V>, iterator_t<V>>);

    V base_ = V();
    [[no_unique_address]] __glassc::present_if<walks_to_end, __glassc::cached_begin<V>> end_;

public:
    reverse_view() requires default_initializable<V>
    = default;
    constexpr explicit reverse_view(V base) noexcept(__is_nothrow_constructible(V, V&&)) : base_(std::move(base)) {}

    GLASSC_BASE(V)
    GLASSC_SAME_SIZE(V)
    constexpr reverse_iterator<iterator_t<V>> begin() {
        if constexpr (common_range<V>) {
            return std::make_reverse_iterator(ranges::end(base_));
        } else {
            auto search = [this] { return ranges::next(ranges::begin(base_), ranges::end(base_)); };
            if constexpr (walks_to_end) return std::make_reverse_iterator(end_.get(base_, search));
            else return std::make_reverse_iterator(search());
        }
    }
    constexpr reverse_iterator<iterator_t<V>> end() { return std::make_reverse_iterator(ranges::begin(base_)); }
    constexpr auto begin() const requires common_range<const V>
    {
        return std::make_reverse_iterator(ranges::end(base_));
    }
    constexpr auto end() const requires common_range<const V>
    {
        return std::make_reverse_iterator(ranges::begin(base_));
    }
};
template <class R> reverse_view(R&&) -> reverse_view<views::all_t<R>>;
template <class V> inline constexpr bool enable_borrowed_range<reverse_view<V>> = enable_borrowed_range<V>;

} // namespace ranges

namespace __glassc {

struct make_common {
    template <ranges::viewable_range R> requires ranges::common_range<R> || copyable<ranges::iterator_t<R>>
    [[nodiscard]] constexpr auto operator()(R&& range) const {
        if constexpr (ranges::common_range<R>) return views::all(std::forward<R>(range));
        else return make_view<ranges::common_view>()(std::forward<R>(range));
    }
};

// What is reversed already is turned back.
template <class V> struct turned {
    template <class R> static constexpr auto of(R&& range) {
        return make_view<ranges::reverse_view>()(std::forward<R>(range));
    }
};
template <class V> struct turned<ranges::reverse_view<V>> {
    template <class R> static constexpr V of(R&& range) { return std::forward<R>(range).base(); }
};
template <class I, ranges::subrange_kind Kind>
struct turned<ranges::subrange<reverse_iterator<I>, reverse_iterator<I>, Kind>> {
    static constexpr ranges::subrange<I, I, Kind> of(const auto& range) {
        if constexpr (Kind == ranges::subrange_kind::sized)
            return {range.end().base(), range.begin().base(), range.size()};
        else return {range.end().base(), range.begin().base()};
    }
};

struct make_reverse {
    template <ranges::viewable_range R> requires ranges::bidirectional_range<R>
    [[nodiscard]] constexpr auto operator()(R&& range) const {
        return turned<__remove_cvref(R)>::of(std::forward<R>(range));
    }
};

} // namespace __glassc

namespace ranges::views {
inline constexpr __glassc::bound_adaptor<__glassc::make_common> common{};
inline constexpr __glassc::bound_adaptor<__glassc::make_reverse> reverse{};
} // namespace ranges::views

} // namespace std
