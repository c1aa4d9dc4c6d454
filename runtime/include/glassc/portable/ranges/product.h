// Every combination of the elements of several ranges [range.cartesian].
#pragma once
#include <glassc/portable/ranges/tuple_position.h>

namespace std {

namespace __glassc {

template <class R> concept finds_last = ranges::common_range<R> || indexed_range<R>;

template <finds_last R> constexpr auto last_position(R& range) {
    if constexpr (ranges::common_range<R>) return ranges::end(range);
    else return ranges::begin(range) + ranges::distance(range);
}

template <class First, class... Rest> struct product_traits {
    using tag = conditional_t<
        (ranges::random_access_range<First> && ... && indexed_range<Rest>), random_access_iterator_tag,
        conditional_t<(ranges::bidirectional_range<First> && ... && (ranges::bidirectional_range<Rest> && finds_last<Rest>)),
                      bidirectional_iterator_tag, at_most<shared_tag<First>, forward_iterator_tag>>>;
    static constexpr bool measures_others = ((ranges::sized_range<Rest> && measures_between<Rest>) && ...);
};

// Counts like an odometer: every range but the first starts again when it reaches its end.
template <class Indices, class Views, class... Bases> struct product_position;
template <size_t... Index, class Views, class... Bases>
struct product_position<index_sequence<Index...>, Views, Bases...> : input_category {
    using iterator_concept = typename product_traits<Bases...>::tag;
    using difference_type = common_type_t<ptrdiff_t, ranges::range_difference_t<Bases>...>;
    using reference = tuple<ranges::range_reference_t<Bases>...>;
    using first_base_ = __type_pack_element<0, Bases...>;
    static constexpr size_t last_index_ = sizeof...(Bases) - 1;
    GLASSC_TUPLE_POSITION(product_position)
    Views* bases_ = nullptr;

    constexpr product_position(Views& bases, ranges::iterator_t<Bases>... at)
        : all_(std::move(at)...), bases_(__builtin_addressof(bases)) {}
    template <class MutableViews, class... Mutable> requires(position_converts<Mutable, Bases> && ...)
    constexpr product_position(product_position<index_sequence<Index...>, MutableViews, Mutable...> other)
        : all_(std::move(other.all_)), bases_(other.bases_) {}

    constexpr product_position& operator++() { return step_forwards_(), *this; }
    constexpr product_position& operator--() requires(__is_base_of(bidirectional_iterator_tag, iterator_concept)) {
        return step_backwards_(), *this;
    }
    constexpr product_position& operator+=(difference_type count)
        requires(__is_same(iterator_concept, random_access_iterator_tag)) {
        return jump_(count), *this;
    }

    friend constexpr bool operator==(const product_position& a, const product_position& b)
        requires equality_comparable<ranges::iterator_t<first_base_>> {
        return a.all_ == b.all_;
    }
    friend constexpr bool operator==(const product_position& at, default_sentinel_t) {
        return (bool(std::get<Index>(at.all_) == ranges::end(std::get<Index>(*at.bases_))) || ...);
    }
    friend constexpr auto operator<=>(const product_position& a, const product_position& b)
        requires(ranges::random_access_range<Bases> && ...) {
        return a.all_ <=> b.all_;
    }
    friend constexpr difference_type operator-(const product_position& a, const product_position& b)
        requires measures_between<first_base_> && product_traits<Bases...>::measures_others {
        return a.combined_(difference_type(std::get<Index>(a.all_) - std::get<Index>(b.all_))...);
    }
    GLASSC_DISTANCE_TO_END((), (product_position), default_sentinel_t,
                           measures_rest<first_base_>&& product_traits<Bases...>::measures_others,
                           at.combined_(at.template past_end_<Index>()...))

    template <size_t Place = last_index_> constexpr void step_forwards_() {
        auto& at = std::get<Place>(all_);
        ++at;
        if constexpr (Place > 0)
            if (auto& base = std::get<Place>(*bases_); at == ranges::end(base))
                (void)(at = ranges::begin(base)), step_forwards_<Place - 1>();
    }
    template <size_t Place = last_index_> constexpr void step_backwards_() {
        auto& at = std::get<Place>(all_);
        if constexpr (Place > 0)
            if (auto& base = std::get<Place>(*bases_); at == ranges::begin(base))
                (void)(at = __glassc::last_position(base)), step_backwards_<Place - 1>();
        --at;
    }
    template <size_t Place = last_index_> constexpr void jump_(difference_type count) {
        auto& at = std::get<Place>(all_);
        using Step = iter_difference_t<decltype(auto(at))>;
        if constexpr (Place == 0) at += Step(count);
        else if (count != 0) {
            auto& base = std::get<Place>(*bases_);
            difference_type size = ranges::size(base), wanted = at - ranges::begin(base) + count,
                            within = (wanted % size + size) % size;
            at = ranges::begin(base) + Step(within);
            jump_<Place - 1>((wanted - within) / size);
        }
    }
    // At the end the first iterator is at its own, and the others have started again.
    template <size_t Place> constexpr difference_type past_end_() const {
        if constexpr (Place == 0) return std::get<0>(all_) - ranges::end(std::get<0>(*bases_));
        else return std::get<Place>(all_) - ranges::begin(std::get<Place>(*bases_));
    }
    template <size_t Place> constexpr difference_type radix_() const {
        if constexpr (Place == 0) return 0;
        else return ranges::size(std::get<Place>(*bases_));
    }
    constexpr difference_type combined_(auto... distances) const {
        difference_type sum = 0;
        return ((sum = sum * radix_<Index>() + distances), ...);
    }
};

template <class... Bases> constexpr auto product_size(Bases&... bases) {
    return (common_type_t<size_t, decltype(ranges::size(bases))...>(ranges::size(bases)) * ...);
}

} // namespace __glassc

namespace ranges {

template <input_range First, forward_range... Rest> requires(view<First> && ... && view<Rest>)
class cartesian_product_view : public view_interface<cartesian_product_view<First, Rest...>> {
    template <class Self, class Indices = index_sequence_for<First, Rest...>, bool IsConst = is_const_v<Self>>
    using position_type = __glassc::product_position<Indices, __glassc::const_if<IsConst, tuple<First, Rest...>>,
                                                     __glassc::const_if<IsConst, First>,
                                                     __glassc::const_if<IsConst, Rest>...>;

    template <class Self> static constexpr auto begin_of(Self& self) {
        auto start = [&](auto&... bases) { return position_type<Self>(self.bases_, ranges::begin(bases)...); };
        return std::apply(start, self.bases_);
    }
    template <class Self> static constexpr auto end_of(Self& self) {
        auto finish = [&](auto& first, auto&... rest) {
            bool is_empty = (bool(ranges::begin(rest) == ranges::end(rest)) || ...);
            return position_type<Self>(self.bases_, is_empty ? ranges::begin(first) : __glassc::last_position(first),
                                       ranges::begin(rest)...);
        };
        return std::apply(finish, self.bases_);
    }
    static constexpr bool is_simple_ = (__glassc::simple_view<First> && ... && __glassc::simple_view<Rest>);
    tuple<First, Rest...> bases_;

public:
    cartesian_product_view() = default;
    constexpr explicit cartesian_product_view(First first, Rest... rest) : bases_(std::move(first), std::move(rest)...) {}

    constexpr auto begin() requires(!is_simple_) { return begin_of(*this); }
    constexpr auto begin() const requires(range<const First> && ... && range<const Rest>) { return begin_of(*this); }
    constexpr auto end() requires(!is_simple_) && __glassc::finds_last<First> { return end_of(*this); }
    constexpr auto end() const requires(__glassc::finds_last<const First> && ... && range<const Rest>) {
        return end_of(*this);
    }
    constexpr default_sentinel_t end() const noexcept { return default_sentinel; }

    constexpr auto size() requires(sized_range<First> && ... && sized_range<Rest>) {
        return std::apply([](auto&... bases) { return __glassc::product_size(bases...); }, bases_);
    }
    constexpr auto size() const requires(sized_range<const First> && ... && sized_range<const Rest>) {
        return std::apply([](auto&... bases) { return __glassc::product_size(bases...); }, bases_);
    }
};
template <class... R> cartesian_product_view(R&&...) -> cartesian_product_view<views::all_t<R>...>;

} // namespace ranges

namespace __glassc {
struct make_product {
    [[nodiscard]] constexpr auto operator()() const noexcept { return views::single(tuple<>()); }
    template <class First, class... Rest>
    GLASSC_MAKES((First&& first, Rest&&... rest),
                 ranges::cartesian_product_view<views::all_t<First>, views::all_t<Rest>...>((First&&)first,
                                                                                            (Rest&&)rest...))
};
} // namespace __glassc

namespace ranges::views {
inline constexpr __glassc::make_product cartesian_product{};
}

} // namespace std
