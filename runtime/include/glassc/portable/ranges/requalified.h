// The views of the same elements as rvalues or as constants [range.as.rvalue], [range.as.const].
#pragma once
#include <glassc/portable/const_iterator.h>
#include <glassc/portable/ranges/parts.h>

// All of such a view but its `begin_of` and `end_of`.
#define GLASSC_REQUALIFIED_VIEW(name) \
    V base_ = V(); \
\
public: \
    name() requires default_initializable<V> = default; \
    constexpr explicit name(V base) : base_(std::move(base)) {} \
    GLASSC_BASE(V) \
    GLASSC_SAME_SIZE(V) \
    GLASSC_BOUNDS_IF((!__glassc::simple_view<V>), range<const V>)

namespace std {

namespace ranges {

template <view V> requires input_range<V>
class as_rvalue_view : public view_interface<as_rvalue_view<V>> {
    template <class Self> static constexpr auto begin_of(Self& self) {
        return std::make_move_iterator(ranges::begin(self.base_));
    }
    template <class Self> static constexpr auto end_of(Self& self) {
        if constexpr (common_range<decltype((self.base_))>) return std::make_move_iterator(ranges::end(self.base_));
        else return move_sentinel<sentinel_t<decltype((self.base_))>>(ranges::end(self.base_));
    }
    GLASSC_REQUALIFIED_VIEW(as_rvalue_view)
};
template <class R> as_rvalue_view(R&&) -> as_rvalue_view<views::all_t<R>>;
template <class V> inline constexpr bool enable_borrowed_range<as_rvalue_view<V>> = enable_borrowed_range<V>;

template <view V> requires input_range<V>
class as_const_view : public view_interface<as_const_view<V>> {
    template <class Self> static constexpr auto begin_of(Self& self) {
        return std::make_const_iterator(ranges::begin(static_cast<__glassc::constant_form<decltype((self.base_))>>(self.base_)));
    }
    template <class Self> static constexpr auto end_of(Self& self) {
        return std::make_const_sentinel(ranges::end(static_cast<__glassc::constant_form<decltype((self.base_))>>(self.base_)));
    }
    GLASSC_REQUALIFIED_VIEW(as_const_view)
};
template <class R> as_const_view(R&&) -> as_const_view<views::all_t<R>>;
template <class V> inline constexpr bool enable_borrowed_range<as_const_view<V>> = enable_borrowed_range<V>;

} // namespace ranges

namespace __glassc {

struct make_as_rvalue {
    template <ranges::input_range R> requires same_as<ranges::range_rvalue_reference_t<R>, ranges::range_reference_t<R>>
    GLASSC_MAKES((R&& range), views::all((R&&)range))
    template <ranges::input_range R> GLASSC_MAKES((R&& range), ranges::as_rvalue_view<views::all_t<R>>((R&&)range))
};

// Some views have a constant form of their own kind.
template <class V> struct constant_kind {};
template <class T> struct constant_kind<ranges::empty_view<T>> {
    static constexpr ranges::empty_view<const T> of(ranges::empty_view<T>) noexcept { return {}; }
};
template <class T, size_t Extent> struct constant_kind<span<T, Extent>> {
    static constexpr span<const T, Extent> of(span<T, Extent> view) noexcept { return view; }
};
template <class R> requires ranges::constant_range<const R>
struct constant_kind<ranges::ref_view<R>> {
    static constexpr ranges::ref_view<const R> of(ranges::ref_view<R> view) noexcept { return view.base(); }
};

struct make_as_const {
    template <ranges::viewable_range R> requires ranges::input_range<R>
    [[nodiscard]] constexpr auto operator()(R&& range) const noexcept(noexcept(views::all((R&&)range))) {
        using Kind = constant_kind<views::all_t<R>>;
        if constexpr (ranges::constant_range<views::all_t<R>>) return views::all(std::forward<R>(range));
        else if constexpr (requires { &Kind::of; }) return Kind::of(range);
        else return ranges::as_const_view<views::all_t<R>>(std::forward<R>(range));
    }
};

} // namespace __glassc

namespace ranges::views {
inline constexpr __glassc::bound_adaptor<__glassc::make_as_rvalue> as_rvalue{};
inline constexpr __glassc::bound_adaptor<__glassc::make_as_const> as_const{};
} // namespace ranges::views

} // namespace std

#undef GLASSC_REQUALIFIED_VIEW
