// The views that keep the start or the rest of a range [range.take], [range.take.while], [range.drop], [range.drop.while],
// [range.counted].
#pragma once
#include <glassc/ranges/factories.h>
#include <span>
#include <string_view>

namespace std {

namespace ranges {

template <view V> class take_view : public view_interface<take_view<V>> {
    template <bool IsConst> class end_marker {
        GLASSC_PLAIN_END_MARKER(V)
        template <class I> requires sentinel_for<sentinel_t<Base>, I>
        friend constexpr bool operator==(const counted_iterator<I>& at, const end_marker& last) {
            return at.count() == 0 || at.base() == last.end_;
        }
    };

    template <class Base> constexpr range_difference_t<V> taken_from(Base& base) const {
        if constexpr (sized_range<Base>) return std::min<range_difference_t<V>>(ranges::size(base), count_);
        else return count_;
    }
    template <class Base> constexpr auto begin_of(Base& base) const {
        if constexpr (sized_range<Base> && random_access_range<Base>) {
            return ranges::begin(base);
        } else {
            auto count = taken_from(base);
            auto first = ranges::begin(base);
            if constexpr (!sized_range<Base> && sized_sentinel_for<sentinel_t<Base>, iterator_t<Base>>)
                count = std::min(count, ranges::end(base) - first);
            return counted_iterator<iterator_t<Base>>(std::move(first), count);
        }
    }
    template <class Base> constexpr auto end_of(Base& base) const {
        if constexpr (sized_range<Base> && random_access_range<Base>) return ranges::begin(base) + taken_from(base);
        else if constexpr (sized_range<Base> || sized_sentinel_for<sentinel_t<Base>, iterator_t<Base>>)
            return default_sentinel;
        else return end_marker<__is_const(Base)>(ranges::end(base));
    }

    V base_ = V();
    range_difference_t<V> count_ = 0;

public:
    take_view() requires default_initializable<V>
    = default;
    constexpr take_view(V base, range_difference_t<V> count) : base_(std::move(base)), count_(count) {}

    GLASSC_BASE(V)
    constexpr auto begin() requires(!__glassc::simple_view<V>)
    {
        return begin_of(base_);
    }
    constexpr auto end() requires(!__glassc::simple_view<V>)
    {
        return end_of(base_);
    }
    constexpr auto size() requires sized_range<V>
    {
        return range_size_t<V>(taken_from(base_));
    }
    constexpr auto begin() const requires range<const V>
    {
        return begin_of(base_);
    }
    constexpr auto end() const requires range<const V>
    {
        return end_of(base_);
    }
    constexpr auto size() const requires sized_range<const V>
    {
        return range_size_t<const V>(taken_from(base_));
    }
};
template <class R> take_view(R&&, range_difference_t<R>) -> take_view<views::all_t<R>>;
template <class V> inline constexpr bool enable_borrowed_range<take_view<V>> = enable_borrowed_range<V>;

template <view V, class Predicate>
requires input_range<V> && is_object_v<Predicate> && indirect_unary_predicate<const Predicate, iterator_t<V>>
class take_while_view : public view_interface<take_while_view<V, Predicate>> {
    template <bool IsConst> class end_marker {
        GLASSC_END_MARKER(V)
        constexpr explicit end_marker(sentinel_t<Base> end, const Predicate* test)
            : end_(std::move(end)), test_(test) {}
        constexpr end_marker(end_marker<!IsConst> other)
            requires IsConst && convertible_to<sentinel_t<V>, sentinel_t<Base>>
            : end_(std::move(other.end_)), test_(other.test_) {}

        template <class I>
        requires(__is_same(I, iterator_t<V>) || requires { requires __is_same(I, iterator_t<const V>); }) &&
            sentinel_for<sentinel_t<Base>, I>
        friend constexpr bool operator==(const I& at, const end_marker& last) {
            return at == last.end_ || !__glassc::call_any(*last.test_, *at);
        }

    private:
        const Predicate* test_ = nullptr;
    };

    V base_ = V();
    [[no_unique_address]] __glassc::assignable_box<Predicate> test_;

public:
    take_while_view() requires default_initializable<V> && default_initializable<Predicate>
    = default;
    constexpr take_while_view(V base, Predicate test) : base_(std::move(base)), test_(in_place, std::move(test)) {}

    GLASSC_BASE(V)
    constexpr const Predicate& pred() const { return *test_; }
    constexpr auto begin() requires(!__glassc::simple_view<V>)
    {
        return ranges::begin(base_);
    }
    constexpr auto end() requires(!__glassc::simple_view<V>)
    {
        return end_marker<false>(ranges::end(base_), std::addressof(*test_));
    }
    constexpr auto begin() const
        requires range<const V> && indirect_unary_predicate<const Predicate, iterator_t<const V>>
    {
        return ranges::begin(base_);
    }
    constexpr auto end() const requires range<const V> && indirect_unary_predicate<const Predicate, iterator_t<const V>>
    {
        return end_marker<true>(ranges::end(base_), std::addressof(*test_));
    }
};
template <class R, class Predicate> take_while_view(R&&, Predicate) -> take_while_view<views::all_t<R>, Predicate>;

template <view V> class drop_view : public view_interface<drop_view<V>> {
    static constexpr bool jumps_in = random_access_range<const V> && sized_range<const V>;

    template <class Size> constexpr Size left_of(Size size) const {
        return size < Size(count_) ? 0 : size - Size(count_);
    }

    V base_ = V();
    range_difference_t<V> count_ = 0;
    [[no_unique_address]] __glassc::present_if<!jumps_in, __glassc::cached_begin<V>> begin_;

public:
    drop_view() requires default_initializable<V>
    = default;
    constexpr drop_view(V base, range_difference_t<V> count) : base_(std::move(base)), count_(count) {}

    GLASSC_BASE(V)
    constexpr auto begin() requires(!(__glassc::simple_view<V> && jumps_in))
    {
        auto search = [this] { return ranges::next(ranges::begin(base_), count_, ranges::end(base_)); };
        if constexpr (jumps_in) return ranges::begin(base_) + std::min(ranges::distance(base_), count_);
        else return begin_.get(base_, search);
    }
    constexpr auto begin() const requires jumps_in
    {
        return ranges::begin(base_) + std::min<range_difference_t<V>>(ranges::distance(base_), count_);
    }
    constexpr auto end() requires(!__glassc::simple_view<V>)
    {
        return ranges::end(base_);
    }
    constexpr auto end() const requires range<const V>
    {
        return ranges::end(base_);
    }
    constexpr auto size() requires sized_range<V>
    {
        return left_of(ranges::size(base_));
    }
    constexpr auto size() const requires sized_range<const V>
    {
        return left_of(ranges::size(base_));
    }
};
template <class R> drop_view(R&&, range_difference_t<R>) -> drop_view<views::all_t<R>>;
template <class V> inline constexpr bool enable_borrowed_range<drop_view<V>> = enable_borrowed_range<V>;

template <view V, class Predicate>
requires input_range<V> && is_object_v<Predicate> && indirect_unary_predicate<const Predicate, iterator_t<V>>
class drop_while_view : public view_interface<drop_while_view<V, Predicate>> {
    V base_ = V();
    [[no_unique_address]] __glassc::assignable_box<Predicate> test_;
    [[no_unique_address]] __glassc::cached_begin<V> begin_;

public:
    drop_while_view() requires default_initializable<V> && default_initializable<Predicate>
    = default;
    constexpr drop_while_view(V base, Predicate test) : base_(std::move(base)), test_(in_place, std::move(test)) {}

    GLASSC_BASE(V)
    constexpr const Predicate& pred() const { return *test_; }
    constexpr auto begin() {
        return begin_.get(base_, [this] {
            auto at = ranges::begin(base_);
            for (auto last = ranges::end(base_); at != last && __glassc::call_any(pred(), *at);) ++at;
            return at;
        });
    }
    constexpr auto end() { return ranges::end(base_); }
};
template <class R, class Predicate> drop_while_view(R&&, Predicate) -> drop_while_view<views::all_t<R>, Predicate>;
template <class V, class Predicate>
inline constexpr bool enable_borrowed_range<drop_while_view<V, Predicate>> = enable_borrowed_range<V>;

} // namespace ranges

namespace __glassc {

// A part of some views is a view of the same kind, which `of` makes from two iterators.
template <class V> struct same_kind {};
template <class T> struct same_kind<ranges::empty_view<T>> {
    static constexpr ranges::empty_view<T> of(T*, T*) { return {}; }
};
template <class T, size_t Extent> struct same_kind<span<T, Extent>> {
    static constexpr span<T> of(auto first, auto last) { return {first, last}; }
};
template <class Char, class Traits> struct same_kind<basic_string_view<Char, Traits>> {
    static constexpr basic_string_view<Char, Traits> of(const Char* first, const Char* last) { return {first, last}; }
};
template <random_access_iterator I, class End>
struct same_kind<ranges::subrange<I, End, ranges::subrange_kind::sized>> {
    static constexpr ranges::subrange<I> of(I first, I last) { return {first, last}; }
};
template <advanceable T, class Bound> requires ranges::sized_range<ranges::iota_view<T, Bound>>
struct same_kind<ranges::iota_view<T, Bound>> {
    static constexpr ranges::iota_view<T, T> of(auto first, auto last) { return {*first, *last}; }
};

template <class R>
concept keeps_kind = requires(ranges::iterator_t<R> at) { same_kind<__remove_cvref(R)>::of(at, at); };

// So is a part of a repeat_view.
template <class R> concept repeats_value = requires(R& range) { range.is_repetition_; };

struct make_take {
    template <ranges::viewable_range R>
    [[nodiscard]] constexpr auto operator()(R&& range, ranges::range_difference_t<R> count) const {
        if constexpr (keeps_kind<R>) {
            auto first = ranges::begin(range);
            return same_kind<__remove_cvref(R)>::of(first, first + std::min(ranges::distance(range), count));
        } else if constexpr (repeats_value<R>) {
            if constexpr (ranges::sized_range<R>) count = std::min(ranges::distance(range), count);
            return range.repeat_again_(std::forward<R>(range), count);
        } else {
            return ranges::take_view<views::all_t<R>>(views::all(std::forward<R>(range)), count);
        }
    }
};

struct make_drop {
    template <ranges::viewable_range R>
    [[nodiscard]] constexpr auto operator()(R&& range, ranges::range_difference_t<R> count) const {
        if constexpr (keeps_kind<R>) {
            using V = __remove_cvref(R);
            auto first = ranges::begin(range) + (count = std::min(ranges::distance(range), count));
            if constexpr (ranges::common_range<V>) return same_kind<V>::of(first, ranges::end(range));
            else if constexpr (__is_constructible(V, decltype(first), ranges::sentinel_t<V>))
                return V(first, ranges::end(range));
            else return V(first, ranges::end(range), ranges::size(range) - count);
        } else if constexpr (repeats_value<R>) {
            if constexpr (ranges::sized_range<R>)
                return range.repeat_again_(std::forward<R>(range), std::max(ranges::distance(range), count) - count);
            else return std::forward<R>(range);
        } else {
            return ranges::drop_view<views::all_t<R>>(views::all(std::forward<R>(range)), count);
        }
    }
};

struct make_counted {
    template <input_or_output_iterator I>
    [[nodiscard]] constexpr auto operator()(I first, iter_difference_t<I> count) const {
        if constexpr (contiguous_iterator<I>)
            return span<__remove_reference_t(iter_reference_t<I>)>(std::to_address(first), size_t(count));
        else if constexpr (random_access_iterator<I>) return ranges::subrange<I>(first, first + count);
        else
            return ranges::subrange<counted_iterator<I>, default_sentinel_t>(
                counted_iterator<I>(std::move(first), count), default_sentinel);
    }
};

} // namespace __glassc

namespace ranges::views {
inline constexpr __glassc::adaptor_with_argument<__glassc::make_take> take{};
inline constexpr __glassc::adaptor_with_argument<__glassc::make_drop> drop{};
inline constexpr __glassc::adaptor_with_argument<__glassc::make_view_with<take_while_view>> take_while{};
inline constexpr __glassc::adaptor_with_argument<__glassc::make_view_with<drop_while_view>> drop_while{};
inline constexpr __glassc::make_counted counted{};
} // namespace ranges::views

} // namespace std
