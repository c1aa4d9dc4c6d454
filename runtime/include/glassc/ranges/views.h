// What all the views are made of: the pipe, views::all [range.all], and the members that most of them share.
#pragma once
#include <glassc/counted_iterator.h>
#include <glassc/ranges/subrange.h>
#include <optional>
#include <tuple>

namespace std {

namespace ranges {

template <class Derived> requires(__is_class(Derived)) && same_as<Derived, __remove_cv(Derived)>
class range_adaptor_closure {};

} // namespace ranges

namespace __glassc {

template <class Derived> Derived* closure_type(const ranges::range_adaptor_closure<Derived>&);
template <class T>
concept closure = requires(T& object) {
    requires __is_base_of(remove_pointer_t<decltype(__glassc::closure_type(object))>, __remove_cvref(T));
} && !ranges::range<T>;

template <class First, class Second> struct pipeline : ranges::range_adaptor_closure<pipeline<First, Second>> {
    [[no_unique_address]] First first;
    [[no_unique_address]] Second second;

    template <class R> constexpr auto operator()(R&& range) const& -> decltype(second(first((R&&)range))) {
        return second(first((R&&)range));
    }
    template <class R>
    constexpr auto operator()(R&& range) && -> decltype(((Second&&)second)(((First&&)first)((R&&)range))) {
        return ((Second&&)second)(((First&&)first)((R&&)range));
    }
};

} // namespace __glassc

namespace ranges {

template <class R, __glassc::closure Adaptor> requires(!__glassc::closure<R>)
[[nodiscard]] constexpr auto operator|(R&& range, Adaptor&& adaptor) -> decltype(((Adaptor&&)adaptor)((R&&)range)) {
    return ((Adaptor&&)adaptor)((R&&)range);
}
template <__glassc::closure First, __glassc::closure Second>
[[nodiscard]] constexpr auto operator|(First&& first, Second&& second) {
    return __glassc::pipeline<__decay(First), __decay(Second)>{{}, (First&&)first, (Second&&)second};
}

// The members that a view takes over from the range that `all` names.
#define GLASSC_WHOLE_RANGE(qualifier, R, all) \
    constexpr auto begin() qualifier requires range<R> \
    { \
        return ranges::begin(all); \
    } \
    constexpr auto end() qualifier requires range<R> \
    { \
        return ranges::end(all); \
    } \
    constexpr bool empty() qualifier requires requires(R& whole) { ranges::empty(whole); } \
    { \
        return ranges::empty(all); \
    } \
    constexpr auto size() qualifier requires sized_range<R> \
    { \
        return ranges::size(all); \
    } \
    constexpr auto data() qualifier requires contiguous_range<R> \
    { \
        return ranges::data(all); \
    }

template <range R> requires is_object_v<R>
class ref_view : public view_interface<ref_view<R>> {
    R* range_;

    static void bind_lvalue(R&);
    static void bind_lvalue(R&&) = delete;

public:
    template <__glassc::differs_from<ref_view> T>
    requires convertible_to<T, R&> && requires { bind_lvalue(std::declval<T>()); }
    constexpr ref_view(T&& all) noexcept(noexcept(static_cast<R&>((T&&)all)))
        : range_(std::addressof(static_cast<R&>((T&&)all))) {}

    constexpr R& base() const noexcept { return *range_; }
    GLASSC_WHOLE_RANGE(const, R, *range_)
};
template <class R> ref_view(R&) -> ref_view<R>;
template <class R> inline constexpr bool enable_borrowed_range<ref_view<R>> = true;

template <range R> requires movable<R> && (!__access::is_list<R>)
class owning_view : public view_interface<owning_view<R>> {
    R range_ = R();

public:
    owning_view() requires default_initializable<R>
    = default;
    constexpr owning_view(R&& all) noexcept(__is_nothrow_constructible(R, R&&)) : range_(std::move(all)) {}
    owning_view(owning_view&&) = default;
    owning_view& operator=(owning_view&&) = default;

    constexpr R& base() & noexcept { return range_; }
    constexpr const R& base() const& noexcept { return range_; }
    constexpr R&& base() && noexcept { return std::move(range_); }
    constexpr const R&& base() const&& noexcept { return std::move(range_); }
    GLASSC_WHOLE_RANGE(, R, range_)
    GLASSC_WHOLE_RANGE(const, const R, range_)
};
template <class R> inline constexpr bool enable_borrowed_range<owning_view<R>> = enable_borrowed_range<R>;
#undef GLASSC_WHOLE_RANGE

} // namespace ranges

namespace __glassc {

template <class R> struct viewed_as : type_identity<ranges::owning_view<R>> {};
template <class R> requires(!ranges::__access::is_view<R>)
struct viewed_as<R&> : type_identity<ranges::ref_view<R>> {};
template <ranges::__access::is_view R> struct viewed_as<R> : type_identity<__remove_cvref(R)> {};

} // namespace __glassc

namespace ranges::views {

template <viewable_range R>
using all_t = typename __glassc::viewed_as<conditional_t<is_lvalue_reference_v<R>, R, __remove_reference_t(R)>>::type;

struct __all_fn : range_adaptor_closure<__all_fn> {
    template <class R>
    [[nodiscard]] constexpr all_t<R> operator()(R&& range) const noexcept(__is_nothrow_constructible(all_t<R>, R)) {
        return all_t<R>(std::forward<R>(range));
    }
};
inline constexpr __all_fn all{};

} // namespace ranges::views

namespace views = ranges::views;

} // namespace std

#include <glassc/portable/ranges/parts.h>

// The members of an iterator that moves as its `current_` does.
#define GLASSC_FOLLOWING_ITERATOR(name) \
    GLASSC_BASE_ITERATOR \
    using iterator_concept = __glassc::strongest_tag<iterator_t<Base>>; \
    using difference_type = range_difference_t<Base>; \
    constexpr decltype(auto) operator[](difference_type index) const requires random_access_range<Base> \
    { \
        return element_at(current_ + index); \
    } \
    constexpr name& operator++() { return (void)++current_, *this; } \
    constexpr void operator++(int) requires(!forward_range<Base>) \
    { \
        ++current_; \
    } \
    constexpr name& operator--() requires bidirectional_range<Base> \
    { \
        return (void)--current_, *this; \
    } \
    constexpr name& operator+=(difference_type count) requires random_access_range<Base> \
    { \
        return (void)(current_ += count), *this; \
    } \
    GLASSC_DERIVED_STEPS(name, forward_range<Base>, bidirectional_range<Base>, random_access_range<Base>) \
    friend constexpr bool operator==(const name& a, const name& b) requires equality_comparable<iterator_t<Base>> \
    { \
        return a.current_ == b.current_; \
    } \
    friend constexpr difference_type operator-(const name& a, const name& b) \
        requires sized_sentinel_for<iterator_t<Base>, iterator_t<Base>> \
    { \
        return a.current_ - b.current_; \
    } \
    GLASSC_ORDER_BY(name, current_, random_access_range<Base>)
