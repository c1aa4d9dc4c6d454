// What every view derives from its begin() and end() [view.interface], and the view that is only those two [range.subrange].
#pragma once
#include <glassc/pair.h>
#include <glassc/ranges/access.h>

namespace std {

namespace ranges {

template <class Derived> requires(__is_class(Derived)) && same_as<Derived, __remove_cv(Derived)>
class view_interface {
public:
#define GLASSC_DERIVED_ACCESS(qualifier) \
    constexpr bool empty() qualifier requires sized_range<qualifier Derived> || forward_range<qualifier Derived> \
    { \
        if constexpr (sized_range<qualifier Derived>) return ranges::size(GLASSC_WHOLE(qualifier)) == 0; \
        else return ranges::begin(GLASSC_WHOLE(qualifier)) == ranges::end(GLASSC_WHOLE(qualifier)); \
    } \
    constexpr explicit operator bool() qualifier requires requires(qualifier Derived& whole) { ranges::empty(whole); } \
    { \
        return !ranges::empty(GLASSC_WHOLE(qualifier)); \
    } \
    constexpr auto data() qualifier \
        requires range<qualifier Derived> && contiguous_iterator<iterator_t<qualifier Derived>> \
    { \
        return std::to_address(ranges::begin(GLASSC_WHOLE(qualifier))); \
    } \
    constexpr auto size() qualifier requires forward_range<qualifier Derived> && \
        sized_sentinel_for<sentinel_t<qualifier Derived>, iterator_t<qualifier Derived>> \
    { \
        return make_unsigned_t<range_difference_t<qualifier Derived>>(ranges::end(GLASSC_WHOLE(qualifier)) - \
                                                                      ranges::begin(GLASSC_WHOLE(qualifier))); \
    } \
    GLASSC_SINCE_23( \
        constexpr auto cbegin() qualifier requires input_range<qualifier Derived> { \
            return ranges::cbegin(GLASSC_WHOLE(qualifier)); \
        } constexpr auto cend() \
            qualifier requires input_range<qualifier Derived> { return ranges::cend(GLASSC_WHOLE(qualifier)); }) \
    constexpr decltype(auto) front() qualifier requires forward_range<qualifier Derived> \
    { \
        return *ranges::begin(GLASSC_WHOLE(qualifier)); \
    } \
    constexpr decltype(auto) back() qualifier \
        requires bidirectional_range<qualifier Derived> && common_range<qualifier Derived> \
    { \
        return *ranges::prev(ranges::end(GLASSC_WHOLE(qualifier))); \
    } \
    template <random_access_range R = qualifier Derived> \
    constexpr decltype(auto) operator[](range_difference_t<R> index) qualifier { \
        return ranges::begin(GLASSC_WHOLE(qualifier))[index]; \
    }
#define GLASSC_WHOLE(qualifier) static_cast<qualifier Derived&>(*this)
    GLASSC_DERIVED_ACCESS()
    GLASSC_DERIVED_ACCESS(const)
#undef GLASSC_WHOLE
#undef GLASSC_DERIVED_ACCESS
};

enum class subrange_kind : bool { unsized, sized };

} // namespace ranges

namespace __glassc {

// A pointer to a derived class would step wrongly as one to its base.
template <class From, class To>
concept converts_whole = convertible_to<From, To> &&
    (!__is_pointer(__decay(From)) || !__is_pointer(__decay(To)) ||
     __is_convertible(remove_pointer_t<__decay(From)> (*)[], remove_pointer_t<__decay(To)> (*)[]));

template <class T, class Other> concept differs_from = !__is_same(__remove_cvref(T), __remove_cvref(Other));

template <class Pair, class I, class End>
concept holds_bounds = !ranges::range<Pair> && !__is_reference(Pair) && (tuple_size<Pair>::value == 2) &&
    constructible_from<Pair, I, End> && converts_whole<I, tuple_element_t<0, Pair>> &&
    convertible_to<End, tuple_element_t<1, Pair>>;

// Stands for a member that a class has only under some condition.
struct absent {
    absent() = default;
    constexpr absent(const auto&) noexcept {}
};
template <bool IsPresent, class T> using present_if = conditional_t<IsPresent, T, absent>;

} // namespace __glassc

namespace ranges {

template <input_or_output_iterator I, sentinel_for<I> End = I,
          subrange_kind Kind = sized_sentinel_for<End, I> ? subrange_kind::sized : subrange_kind::unsized>
requires(Kind == subrange_kind::sized || !sized_sentinel_for<End, I>)
class subrange : public view_interface<subrange<I, End, Kind>> {
    static constexpr bool keeps_size = Kind == subrange_kind::sized && !sized_sentinel_for<End, I>;
    using unsigned_count = make_unsigned_t<iter_difference_t<I>>;

    I begin_ = I();
    [[no_unique_address]] End end_ = End();
    [[no_unique_address]] __glassc::present_if<keeps_size, unsigned_count> size_{};

public:
    subrange() requires default_initializable<I>
    = default;
    constexpr subrange(__glassc::converts_whole<I> auto first, End last) requires(!keeps_size)
        : begin_(std::move(first)), end_(last) {}
    constexpr subrange(__glassc::converts_whole<I> auto first, End last, unsigned_count count)
        requires(Kind == subrange_kind::sized)
        : begin_(std::move(first)), end_(last), size_(count) {}
    template <__glassc::differs_from<subrange> R>
    requires borrowed_range<R> && __glassc::converts_whole<iterator_t<R>, I> && convertible_to<sentinel_t<R>, End> &&
                 (!keeps_size || sized_range<R>)
    constexpr subrange(R&& all) : begin_(ranges::begin(all)), end_(ranges::end(all)) {
        if constexpr (keeps_size) size_ = ranges::size(all);
    }
    template <borrowed_range R> requires __glassc::converts_whole<iterator_t<R>, I> &&
        convertible_to<sentinel_t<R>, End>
        constexpr subrange(R&& all, unsigned_count count) requires(Kind == subrange_kind::sized)
        : subrange(ranges::begin(all), ranges::end(all), count) {}

    template <__glassc::differs_from<subrange> Pair> requires __glassc::holds_bounds<Pair, const I&, const End&>
    constexpr operator Pair() const {
        return Pair(begin_, end_);
    }

    constexpr I begin() const requires copyable<I>
    {
        return begin_;
    }
    [[nodiscard]] constexpr I begin() requires(!copyable<I>)
    {
        return std::move(begin_);
    }
    constexpr End end() const { return end_; }
    constexpr bool empty() const { return begin_ == end_; }
    constexpr unsigned_count size() const requires(Kind == subrange_kind::sized)
    {
        if constexpr (keeps_size) return size_;
        else return end_ - begin_;
    }

    [[nodiscard]] constexpr subrange next(iter_difference_t<I> count = 1) const& requires forward_iterator<I>
    {
        return subrange(*this).advance(count);
    }
    [[nodiscard]] constexpr subrange next(iter_difference_t<I> count = 1) && { return std::move(advance(count)); }
    [[nodiscard]] constexpr subrange prev(iter_difference_t<I> count = 1) const requires bidirectional_iterator<I>
    {
        return next(-count);
    }
    constexpr subrange& advance(iter_difference_t<I> count) {
        if (count < 0) ranges::advance(begin_, count);
        else count -= ranges::advance(begin_, count, end_);
        if constexpr (keeps_size) size_ -= count;
        return *this;
    }
};

template <input_or_output_iterator I, sentinel_for<I> End> subrange(I, End) -> subrange<I, End>;
template <input_or_output_iterator I, sentinel_for<I> End>
subrange(I, End, make_unsigned_t<iter_difference_t<I>>) -> subrange<I, End, subrange_kind::sized>;
template <borrowed_range R>
subrange(R&&) -> subrange<iterator_t<R>, sentinel_t<R>,
                          subrange_kind(sized_range<R> || sized_sentinel_for<sentinel_t<R>, iterator_t<R>>)>;
template <borrowed_range R>
subrange(R&&, make_unsigned_t<range_difference_t<R>>) -> subrange<iterator_t<R>, sentinel_t<R>, subrange_kind::sized>;

#define GLASSC_SUBRANGE_GET(Parameter, allowed) \
    template <size_t Index, class I, class End, subrange_kind Kind> requires(Index == 1 || (Index == 0 && allowed)) \
    constexpr auto get(Parameter bounds) { \
        if constexpr (Index == 0) return bounds.begin(); \
        else return bounds.end(); \
    }
#define GLASSC_SUBRANGE subrange<I, End, Kind>
GLASSC_SUBRANGE_GET(const GLASSC_SUBRANGE&, copyable<I>)
GLASSC_SUBRANGE_GET(GLASSC_SUBRANGE&&, true)
#undef GLASSC_SUBRANGE
#undef GLASSC_SUBRANGE_GET

template <class I, class End, subrange_kind Kind>
inline constexpr bool enable_borrowed_range<subrange<I, End, Kind>> = true;
template <range R> using borrowed_subrange_t = conditional_t<borrowed_range<R>, subrange<iterator_t<R>>, dangling>;

} // namespace ranges

using ranges::get;

template <class I, class End, ranges::subrange_kind Kind>
struct tuple_size<ranges::subrange<I, End, Kind>> : integral_constant<size_t, 2> {};
template <size_t Index, class I, class End, ranges::subrange_kind Kind>
struct tuple_element<Index, ranges::subrange<I, End, Kind>> : tuple_element<Index, pair<I, End>> {};
template <size_t Index, class I, class End, ranges::subrange_kind Kind>
struct tuple_element<Index, const ranges::subrange<I, End, Kind>> : tuple_element<Index, pair<I, End>> {};

} // namespace std
