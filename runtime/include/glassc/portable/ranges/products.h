// The views whose elements are tuples from several ranges [range.zip], [range.enumerate], [range.cartesian].
#pragma once
#include <glassc/portable/ranges/cursor.h>
#include <glassc/portable/ranges/references.h>

namespace std {

namespace __glassc {

template <class... Bases> struct tuple_cursor {
    using value_type = tuple<ranges::range_value_t<Bases>...>;
    using difference_type = common_type_t<ranges::range_difference_t<Bases>...>;

    tuple<ranges::iterator_t<Bases>...> all;

    constexpr auto read() const {
        return std::apply([](const auto&... at) { return __glassc::read_all(at...); }, all);
    }
    constexpr auto take() const {
        return std::apply([](const auto&... at) { return __glassc::take_all(at...); }, all);
    }
    template <class Ends> constexpr bool reached(const Ends& ends) const {
        return meets(ends, index_sequence_for<Bases...>());
    }
    template <class Ends, size_t... Index> constexpr bool meets(const Ends& ends, index_sequence<Index...>) const {
        return ((std::get<Index>(all) == std::get<Index>(ends)) || ...);
    }
};

template <class... Bases> struct zip_cursor : tuple_cursor<Bases...> {
    using typename tuple_cursor<Bases...>::difference_type;
    static constexpr walk strength = weakest({walk_of<Bases>...});

    constexpr void next() {
        std::apply([](auto&... at) { (void(++at), ...); }, this->all);
    }
    constexpr void previous() {
        std::apply([](auto&... at) { (void(--at), ...); }, this->all);
    }
    constexpr void jump(difference_type offset) {
        std::apply([&](auto&... at) { (void(at += offset), ...); }, this->all);
    }
    constexpr bool is_at(const zip_cursor& other) const { return this->reached(other.all); }
    constexpr difference_type distance_from(const zip_cursor& other) const {
        return std::get<0>(this->all) - std::get<0>(other.all);
    }
};

struct zipping {
    template <class... Bases> static constexpr auto first(Bases&... bases) {
        return __glassc::iterate(zip_cursor<Bases...>{{{ranges::begin(bases)...}}});
    }
    template <class... Bases> static constexpr auto last(Bases&... bases) {
        if constexpr ((indexed_range<Bases> && ...)) return first(bases...) + count(bases...);
        else if constexpr ((ends_in_iterator<Bases> && ...) &&
                           (sizeof...(Bases) == 1 || zip_cursor<Bases...>::strength == forwards))
            return __glassc::iterate(zip_cursor<Bases...>{{{ranges::end(bases)...}}});
        else return __glassc::stop_at(tuple<ranges::sentinel_t<Bases>...>(ranges::end(bases)...));
    }
    static constexpr size_t count(auto&... bases) {
        size_t least = -1;
        for (size_t size : {size_t(ranges::size(bases))...}) least = size < least ? size : least;
        return least;
    }
};

// Counts like an odometer: every range but the first starts again when it reaches its end.
template <class First, class... Rest> struct product_cursor : tuple_cursor<First, Rest...> {
    using difference_type = ptrdiff_t;
    static constexpr walk strength = weakest({walk_of<First>,
                                              (indexed_range<Rest>              ? random_access
                                                   : ranges::common_range<Rest> ? weakest({walk_of<Rest>, both_ways})
                                                                                : forwards)...});

    tuple<First*, Rest*...> bases;

    template <size_t Index = sizeof...(Rest)> constexpr void next() {
        auto& at = std::get<Index>(this->all);
        ++at;
        if constexpr (Index > 0)
            if (at == ranges::end(*std::get<Index>(bases)))
                at = ranges::begin(*std::get<Index>(bases)), next<Index - 1>();
    }
    template <size_t Index = sizeof...(Rest)> constexpr void previous() {
        auto& at = std::get<Index>(this->all);
        if constexpr (Index > 0)
            if (auto& base = *std::get<Index>(bases); at == ranges::begin(base))
                ranges::advance(at, ranges::end(base)), previous<Index - 1>();
        --at;
    }
    template <size_t Index = sizeof...(Rest)> constexpr void jump(ptrdiff_t offset) {
        auto& at = std::get<Index>(this->all);
        if constexpr (Index == 0) at += offset;
        else if (offset) {
            auto& base = *std::get<Index>(bases);
            ptrdiff_t size = ranges::size(base), wanted = at - ranges::begin(base) + offset,
                      place = (wanted % size + size) % size;
            at = ranges::begin(base) + place;
            jump<Index - 1>((wanted - place) / size);
        }
    }
    template <size_t Index = sizeof...(Rest)> constexpr ptrdiff_t distance_from(const product_cursor& other) const {
        ptrdiff_t distance = std::get<Index>(this->all) - std::get<Index>(other.all);
        if constexpr (Index > 0)
            distance += distance_from<Index - 1>(other) * ptrdiff_t(ranges::size(*std::get<Index>(bases)));
        return distance;
    }
    constexpr bool is_at(const product_cursor& other) const { return this->all == other.all; }
};

struct multiplying {
    template <class... Bases> static constexpr auto first(Bases&... bases) {
        return __glassc::iterate(
            product_cursor<Bases...>{{{ranges::begin(bases)...}}, {__builtin_addressof(bases)...}});
    }
    template <class First, class... Rest> static constexpr auto last(First& base, Rest&... rest) {
        if constexpr (ends_in_iterator<First> || indexed_range<First>) {
            auto end = first(base, rest...);
            if (!(ranges::empty(rest) || ...)) ranges::advance(std::get<0>(end.all), ranges::end(base));
            return end;
        } else
            return __glassc::stop_at(
                tuple<ranges::sentinel_t<First>, ranges::sentinel_t<Rest>...>(ranges::end(base), ranges::end(rest)...));
    }
    static constexpr size_t count(auto&... bases) { return (size_t(ranges::size(bases)) * ...); }
};

template <class Derived, class Way, class... Views> class view_over_several : public ranges::view_interface<Derived> {
public:
    view_over_several() = default;
    constexpr explicit view_over_several(Views... bases) : bases_(std::move(bases)...) {}

    constexpr auto begin() {
        return std::apply([](Views&... each) { return Way::first(each...); }, bases_);
    }
    constexpr auto end() {
        return std::apply([](Views&... each) { return Way::last(each...); }, bases_);
    }
    constexpr size_t size() requires(ranges::sized_range<Views> && ...)
    {
        return std::apply([](Views&... each) { return Way::count(each...); }, bases_);
    }
    constexpr auto begin() const requires(ranges::range<const Views> && ...)
    {
        return std::apply([](const Views&... each) { return Way::first(each...); }, bases_);
    }
    constexpr auto end() const requires(ranges::range<const Views> && ...)
    {
        return std::apply([](const Views&... each) { return Way::last(each...); }, bases_);
    }
    constexpr size_t size() const requires(ranges::sized_range<const Views> && ...)
    {
        return std::apply([](const Views&... each) { return Way::count(each...); }, bases_);
    }

private:
    tuple<Views...> bases_;
};

template <class Base> struct counting_cursor : following_cursor<Base> {
    using typename following_cursor<Base>::difference_type;
    using value_type = tuple<difference_type, ranges::range_value_t<Base>>;

    difference_type position = 0;

    constexpr difference_type index() const noexcept { return position; }
    constexpr auto read() const {
        return reference_tuple<difference_type, ranges::range_reference_t<Base>>(position, *this->at);
    }
    constexpr auto take() const {
        return tuple<difference_type, ranges::range_rvalue_reference_t<Base>>(position, ranges::iter_move(this->at));
    }
    constexpr void next() { ++this->at, ++position; }
    constexpr void previous() { --this->at, --position; }
    constexpr void jump(difference_type offset) { this->at += offset, position += offset; }
};

} // namespace __glassc

namespace ranges {

template <input_range... Views> requires(view<Views> && ...) && (sizeof...(Views) > 0)
class zip_view : public __glassc::view_over_several<zip_view<Views...>, __glassc::zipping, Views...> {
public:
    using zip_view::view_over_several::view_over_several;
};
template <class... Ranges> zip_view(Ranges&&...) -> zip_view<views::all_t<Ranges>...>;
template <class... Views>
inline constexpr bool enable_borrowed_range<zip_view<Views...>> = (enable_borrowed_range<Views> && ...);

template <input_range First, forward_range... Rest> requires(view<First> && ... && view<Rest>)
class cartesian_product_view : public __glassc::view_over_several<cartesian_product_view<First, Rest...>,
                                                                  __glassc::multiplying, First, Rest...> {
public:
    using cartesian_product_view::view_over_several::view_over_several;
};
template <class... Ranges> cartesian_product_view(Ranges&&...) -> cartesian_product_view<views::all_t<Ranges>...>;

template <view View> requires input_range<View>
class enumerate_view : public __glassc::view_over<enumerate_view<View>, View> {
public:
    using enumerate_view::view_over::view_over;

private:
    friend __glassc::view_over<enumerate_view, View>;

    template <class Base> static constexpr auto first_in(Base& base) {
        return __glassc::iterate(__glassc::counting_cursor<Base>{{ranges::begin(base)}});
    }
    template <class Base> static constexpr auto last_in(Base& base) {
        if constexpr (__glassc::ends_in_iterator<Base> && sized_range<Base>)
            return __glassc::iterate(__glassc::counting_cursor<Base>{{ranges::end(base)}, ranges::distance(base)});
        else return __glassc::stop_at(ranges::end(base));
    }
    static constexpr auto count_in(auto size) { return size; }
};
template <class Range> enumerate_view(Range&&) -> enumerate_view<views::all_t<Range>>;
template <class View> inline constexpr bool enable_borrowed_range<enumerate_view<View>> = enable_borrowed_range<View>;

} // namespace ranges

namespace __glassc {

struct make_zip {
    constexpr auto operator()() const { return views::empty<tuple<>>; }
    template <ranges::viewable_range... Ranges> constexpr auto operator()(Ranges&&... all) const {
        return ranges::zip_view<views::all_t<Ranges>...>(views::all(std::forward<Ranges>(all))...);
    }
};

struct make_product {
    constexpr auto operator()() const { return views::single(tuple<>()); }
    template <ranges::viewable_range... Ranges> constexpr auto operator()(Ranges&&... all) const {
        return ranges::cartesian_product_view<views::all_t<Ranges>...>(views::all(std::forward<Ranges>(all))...);
    }
};

// Calls a function with the members of a tuple.
template <class Function> struct spreading {
    Function function;

    template <class Tuple> constexpr decltype(auto) operator()(Tuple&& all) {
        return std::apply(function, std::forward<Tuple>(all));
    }
    template <class Tuple> constexpr decltype(auto) operator()(Tuple&& all) const {
        return std::apply(function, std::forward<Tuple>(all));
    }
};

struct make_zip_transform {
    template <class Function, ranges::viewable_range... Ranges>
    constexpr auto operator()(Function function, Ranges&&... all) const {
        return views::transform(make_zip()(std::forward<Ranges>(all)...), spreading<Function>{std::move(function)});
    }
};

} // namespace __glassc

namespace ranges::views {

inline constexpr __glassc::make_zip zip{};
inline constexpr __glassc::make_zip_transform zip_transform{};
inline constexpr __glassc::make_product cartesian_product{};
inline constexpr __glassc::bound_adaptor<__glassc::make_view<enumerate_view>> enumerate{};

} // namespace ranges::views

} // namespace std
