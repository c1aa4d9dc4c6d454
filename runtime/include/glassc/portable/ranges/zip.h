// The views that walk several ranges in step, or one at several places [range.zip], [range.zip.transform],
// [range.adjacent], [range.adjacent.transform].
#pragma once
#include <glassc/portable/ranges/tuple_position.h>

namespace std {

namespace __glassc {

template <class T> constexpr T nearest_to_zero(initializer_list<T> numbers) {
    T nearest = *numbers.begin();
    for (T each : numbers)
        if ((each < 0 ? -each : each) < (nearest < 0 ? -nearest : nearest)) nearest = each;
    return nearest;
}

template <class Indices, class... Bases> struct zip_position;

// Has reached another as soon as any of its iterators has.
template <size_t... Index, class... Bases>
struct zip_position<index_sequence<Index...>, Bases...>
    : conditional_t<(ranges::forward_range<Bases> && ...), input_category, no_category> {
    using iterator_concept = shared_tag<Bases...>;
    using difference_type = common_type_t<ranges::range_difference_t<Bases>...>;
    GLASSC_TUPLE_POSITION(zip_position)

    constexpr explicit zip_position(in_place_t, ranges::iterator_t<Bases>... at) : all_(std::move(at)...) {}
    template <class... Mutable> requires(position_converts<Mutable, Bases> && ...)
    constexpr zip_position(zip_position<index_sequence<Index...>, Mutable...> other) : all_(std::move(other.all_)) {}

    constexpr zip_position& operator++() { return (void(++std::get<Index>(all_)), ...), *this; }
    constexpr zip_position& operator--() requires(ranges::bidirectional_range<Bases> && ...) {
        return (void(--std::get<Index>(all_)), ...), *this;
    }
    constexpr zip_position& operator+=(difference_type count) requires(ranges::random_access_range<Bases> && ...) {
        return (void(std::get<Index>(all_) += static_cast<ranges::range_difference_t<Bases>>(count)), ...), *this;
    }

    template <class Others> constexpr bool meets_(const Others& others) const {
        return (bool(std::get<Index>(all_) == std::get<Index>(others)) || ...);
    }
    template <class Others> constexpr difference_type distance_from_(const Others& others) const {
        return __glassc::nearest_to_zero({difference_type(std::get<Index>(all_) - std::get<Index>(others))...});
    }
    friend constexpr bool operator==(const zip_position& a, const zip_position& b)
        requires(equality_comparable<ranges::iterator_t<Bases>> && ...) {
        return a.meets_(b.all_);
    }
    friend constexpr difference_type operator-(const zip_position& a, const zip_position& b)
        requires(measures_between<Bases> && ...) {
        return a.distance_from_(b.all_);
    }
    friend constexpr strong_ordering operator<=>(const zip_position& a, const zip_position& b)
        requires(ranges::random_access_range<Bases> && ...) {
        return a - b <=> 0;
    }
};

template <class Indices, class... Bases> struct zip_end {
    tuple<ranges::sentinel_t<Bases>...> ends_;

    zip_end() = default;
    constexpr explicit zip_end(in_place_t, ranges::sentinel_t<Bases>... ends) : ends_(std::move(ends)...) {}
    template <class... Mutable> requires(end_converts<Mutable, Bases> && ...)
    constexpr zip_end(zip_end<Indices, Mutable...> other) : ends_(std::move(other.ends_)) {}

    template <class... Others> requires(sentinel_for<ranges::sentinel_t<Bases>, ranges::iterator_t<Others>> && ...)
    friend constexpr bool operator==(const zip_position<Indices, Others...>& at, const zip_end& last) {
        return at.meets_(last.ends_);
    }
    GLASSC_DISTANCE_TO_END((template <class... Others>), (zip_position<Indices, Others...>), zip_end,
                           (sized_sentinel_for<ranges::sentinel_t<Bases>, ranges::iterator_t<Others>> && ...),
                           at.distance_from_(last.ends_))
};

template <class... Bases> constexpr auto zip_begin(Bases&... bases) {
    return zip_position<index_sequence_for<Bases...>, Bases...>(in_place, ranges::begin(bases)...);
}
template <class... Bases> constexpr auto zip_size(Bases&... bases) {
    using Size = make_unsigned_t<common_type_t<decltype(ranges::size(bases))...>>;
    return __glassc::nearest_to_zero({Size(ranges::size(bases))...});
}
template <class... Bases> constexpr auto zip_last(Bases&... bases) {
    using Position = zip_position<index_sequence_for<Bases...>, Bases...>;
    if constexpr ((indexed_range<Bases> && ...))
        return __glassc::zip_begin(bases...) + iter_difference_t<Position>(__glassc::zip_size(bases...));
    // One that could step back from the ends of ranges of different lengths would pair the wrong elements.
    else if constexpr ((ranges::common_range<Bases> && ...) &&
                       (sizeof...(Bases) == 1 || !(ranges::bidirectional_range<Bases> && ...)))
        return Position(in_place, ranges::end(bases)...);
    else return zip_end<index_sequence_for<Bases...>, Bases...>(in_place, ranges::end(bases)...);
}

template <class T, size_t> using repeated = T;

// The iterators of a window are those of a zip of the same range, each one step further.
template <class Base, size_t... Index>
constexpr auto window_at(ranges::iterator_t<Base> at, auto step, index_sequence<Index...>) {
    return zip_position<index_sequence<Index...>, repeated<Base, Index>...>{
        in_place, (Index == 0 ? at : ((void)step(at), at))...};
}
template <class Base, size_t... Index> constexpr auto window_end(Base& base, index_sequence<Index...>) {
    return zip_end<index_sequence<Index...>, repeated<Base, Index>...>(in_place, ((void)Index, ranges::end(base))...);
}

template <class Element, class... Bases> struct applied_category {};
template <class Element, ranges::forward_range... Bases> struct applied_category<Element, Bases...> {
    using iterator_category = conditional_t<
        __is_reference(Element),
        common_type_t<at_most<category_of<ranges::iterator_t<Bases>>, random_access_iterator_tag>...>,
        input_iterator_tag>;
};

// Gives what a function makes of the elements at a zip_position.
template <class Function, class Inner> struct applying_position;
template <class Function, size_t... Index, class... Bases>
struct applying_position<Function, zip_position<index_sequence<Index...>, Bases...>>
    : applied_category<invoke_result_t<Function&, ranges::range_reference_t<Bases>...>, Bases...> {
    using inner_type_ = zip_position<index_sequence<Index...>, Bases...>;
    using iterator_concept = typename inner_type_::iterator_concept;
    using difference_type = typename inner_type_::difference_type;
    using value_type = __remove_cvref(invoke_result_t<Function&, ranges::range_reference_t<Bases>...>);

    Function* function_ = nullptr;
    inner_type_ inner_;

    applying_position() = default;
    constexpr applying_position(Function& function, inner_type_ at)
        : function_(__builtin_addressof(function)), inner_(std::move(at)) {}
    template <adds_const<Function> Mutable, convertible_to<inner_type_> Other>
    constexpr applying_position(applying_position<Mutable, Other> other)
        : function_(other.function_), inner_(std::move(other.inner_)) {}

    constexpr decltype(auto) operator*() const
        GLASSC_RETURNS(std::__invoke(*function_, *std::get<Index>(inner_.all_)...))
    constexpr decltype(auto) operator[](difference_type index) const requires random_access_iterator<inner_type_> {
        return *(*this + index);
    }

    constexpr applying_position& operator++() { return (void)++inner_, *this; }
    constexpr applying_position& operator--() requires bidirectional_iterator<inner_type_> {
        return (void)--inner_, *this;
    }
    constexpr applying_position& operator+=(difference_type count) requires random_access_iterator<inner_type_> {
        return (void)(inner_ += count), *this;
    }
    GLASSC_STEPS_OF(applying_position, iterator_concept)

    friend constexpr bool operator==(const applying_position& a, const applying_position& b)
        requires equality_comparable<inner_type_> {
        return a.inner_ == b.inner_;
    }
    friend constexpr strong_ordering operator<=>(const applying_position& a, const applying_position& b)
        requires random_access_iterator<inner_type_> {
        return a.inner_ <=> b.inner_;
    }
    friend constexpr difference_type operator-(const applying_position& a, const applying_position& b)
        requires sized_sentinel_for<inner_type_, inner_type_> {
        return a.inner_ - b.inner_;
    }
};

template <class Function, class End> struct applying_end {
    End inner_;

    applying_end() = default;
    constexpr explicit applying_end(End end) : inner_(std::move(end)) {}
    template <adds_const<Function> Mutable, convertible_to<End> Other>
    constexpr applying_end(applying_end<Mutable, Other> other) : inner_(std::move(other.inner_)) {}

    template <class Applied, class I> requires sentinel_for<End, I>
    friend constexpr bool operator==(const applying_position<Applied, I>& at, const applying_end& last) {
        return at.inner_ == last.inner_;
    }
    GLASSC_DISTANCE_TO_END((template <class Applied, class I>), (applying_position<Applied, I>), applying_end,
                           (sized_sentinel_for<End, I>), at.inner_ - last.inner_)
};

template <class Function, class Tuple> inline constexpr bool applies_to_members = false;
template <class Function, class... T> requires regular_invocable<Function&, T...>
inline constexpr bool applies_to_members<Function, tuple<T...>> = !__is_void(invoke_result_t<Function&, T...>);
template <class Function, class Inner> concept applies_to = applies_to_members<Function, ranges::range_reference_t<Inner>>;

} // namespace __glassc

// The members of a view that applies `function_` to the tuples of `inner_`.
#define GLASSC_APPLYING_VIEW \
    template <class Self> static constexpr auto begin_of(Self& self) { \
        return __glassc::applying_position<__remove_reference_t(decltype(*self.function_)), \
                                           decltype(self.inner_.begin())>(*self.function_, self.inner_.begin()); \
    } \
    template <class Self> static constexpr auto end_of(Self& self) { \
        using End = decltype(self.inner_.end()); \
        if constexpr (__is_same(End, decltype(self.inner_.begin()))) \
            return decltype(begin_of(self))(*self.function_, self.inner_.end()); \
        else return __glassc::applying_end<__remove_reference_t(decltype(*self.function_)), End>(self.inner_.end()); \
    } \
    [[no_unique_address]] __glassc::assignable_box<Function> function_; \
    Inner inner_; \
\
public: \
    GLASSC_BOUNDS_IF(true, range<const Inner>&& __glassc::applies_to<const Function, const Inner>) \
    GLASSC_SIZE_FROM(Inner, inner_.size())

namespace ranges {

template <input_range... Views> requires(view<Views> && ...) && (sizeof...(Views) > 0)
class zip_view : public view_interface<zip_view<Views...>> {
    template <class Self> static constexpr auto begin_of(Self& self) {
        return GLASSC_WITH_EACH(Views, self.bases_, __glassc::zip_begin);
    }
    template <class Self> static constexpr auto end_of(Self& self) {
        return GLASSC_WITH_EACH(Views, self.bases_, __glassc::zip_last);
    }
    tuple<Views...> bases_;

public:
    zip_view() = default;
    constexpr explicit zip_view(Views... bases) : bases_(std::move(bases)...) {}

    GLASSC_BOUNDS_IF((!(__glassc::simple_view<Views> && ...)), (range<const Views> && ...))
    constexpr auto size() requires(sized_range<Views> && ...) {
        return GLASSC_WITH_EACH(Views, bases_, __glassc::zip_size);
    }
    constexpr auto size() const requires(sized_range<const Views> && ...) {
        return GLASSC_WITH_EACH(Views, bases_, __glassc::zip_size);
    }
};
template <class... R> zip_view(R&&...) -> zip_view<views::all_t<R>...>;
template <class... Views>
inline constexpr bool enable_borrowed_range<zip_view<Views...>> = (enable_borrowed_range<Views> && ...);

template <move_constructible Function, input_range... Views>
requires is_object_v<Function> && __glassc::applies_to<Function, zip_view<Views...>>
class zip_transform_view : public view_interface<zip_transform_view<Function, Views...>> {
    using Inner = zip_view<Views...>;
    GLASSC_APPLYING_VIEW

    zip_transform_view() = default;
    constexpr explicit zip_transform_view(Function function, Views... bases)
        : function_(in_place, std::move(function)), inner_(std::move(bases)...) {}
};
template <class Function, class... R>
zip_transform_view(Function, R&&...) -> zip_transform_view<Function, views::all_t<R>...>;

template <forward_range V, size_t Width> requires view<V> && (Width > 0)
class adjacent_view : public view_interface<adjacent_view<V, Width>> {
    template <class Self> static constexpr auto begin_of(Self& self) {
        auto step = [last = ranges::end(self.base_)](auto& at) { ranges::advance(at, 1, last); };
        return __glassc::window_at<__glassc::const_if<is_const_v<Self>, V>>(ranges::begin(self.base_), step,
                                                                            make_index_sequence<Width>());
    }
    template <class Self> static constexpr auto end_of(Self& self) {
        using Base = __glassc::const_if<is_const_v<Self>, V>;
        if constexpr (common_range<Base>) {
            auto last = ranges::end(self.base_), first = last;
            if constexpr (bidirectional_range<Base>)
                ranges::advance(first, 1 - range_difference_t<Base>(Width), ranges::begin(self.base_));
            auto step = [&](auto& at) { ranges::advance(at, 1, last); };
            return __glassc::window_at<Base>(first, step, make_index_sequence<Width>());
        } else return __glassc::window_end(self.base_, make_index_sequence<Width>());
    }
    template <class Size> static constexpr Size windows_among(Size count) {
        return common_type_t<Size, size_t>(count) < Width ? 0 : count - (Width - 1);
    }
    V base_ = V();

public:
    adjacent_view() requires default_initializable<V> = default;
    constexpr explicit adjacent_view(V base) : base_(std::move(base)) {}

    GLASSC_BASE(V)
    GLASSC_BOUNDS_IF((!__glassc::simple_view<V>), range<const V>)
    GLASSC_SIZE_FROM(V, windows_among(ranges::size(base_)))
};
template <class V, size_t Width>
inline constexpr bool enable_borrowed_range<adjacent_view<V, Width>> = enable_borrowed_range<V>;

template <forward_range V, move_constructible Function, size_t Width>
requires is_object_v<Function> && __glassc::applies_to<Function, adjacent_view<V, Width>>
class adjacent_transform_view : public view_interface<adjacent_transform_view<V, Function, Width>> {
    using Inner = adjacent_view<V, Width>;
    GLASSC_APPLYING_VIEW

    adjacent_transform_view() = default;
    constexpr explicit adjacent_transform_view(V base, Function function)
        : function_(in_place, std::move(function)), inner_(std::move(base)) {}

    constexpr V base() const& requires copy_constructible<V> { return inner_.base(); }
    constexpr V base() && { return std::move(inner_).base(); }
};
#undef GLASSC_APPLYING_VIEW

} // namespace ranges

namespace __glassc {

struct make_zip {
    [[nodiscard]] constexpr auto operator()() const noexcept { return views::empty<tuple<>>; }
    template <class... R> GLASSC_MAKES((R&&... all), ranges::zip_view<views::all_t<R>...>((R&&)all...))
};

struct make_zip_transform {
    template <class Function, class Kept = __decay(Function)>
    requires move_constructible<Kept> && regular_invocable<Kept&> && is_object_v<decay_t<invoke_result_t<Kept&>>>
    [[nodiscard]] constexpr auto operator()(Function&&) const noexcept {
        return views::empty<decay_t<invoke_result_t<Kept&>>>;
    }
    template <class Function, class... R>
    GLASSC_MAKES((Function&& function, R&&... all),
                 ranges::zip_transform_view<__decay(Function), views::all_t<R>...>((Function&&)function, (R&&)all...))
};

template <size_t Width> struct make_adjacent {
    template <class R> GLASSC_MAKES((R&& range), ranges::adjacent_view<views::all_t<R>, Width>((R&&)range))
};
template <> struct make_adjacent<0> {
    template <ranges::forward_range R> GLASSC_MAKES((R&&), make_zip()())
};

template <size_t Width> struct make_adjacent_transform {
    template <class R, class Function>
    GLASSC_MAKES((R&& range, Function&& function),
                 ranges::adjacent_transform_view<views::all_t<R>, __decay(Function), Width>((R&&)range,
                                                                                            (Function&&)function))
};
template <> struct make_adjacent_transform<0> {
    template <ranges::forward_range R, class Function>
    GLASSC_MAKES((R&&, Function&& function), make_zip_transform()((Function&&)function))
};

} // namespace __glassc

namespace ranges::views {
inline constexpr __glassc::make_zip zip{};
inline constexpr __glassc::make_zip_transform zip_transform{};
template <size_t Width> inline constexpr __glassc::bound_adaptor<__glassc::make_adjacent<Width>> adjacent{};
template <size_t Width>
inline constexpr __glassc::adaptor_with_argument<__glassc::make_adjacent_transform<Width>> adjacent_transform{};
inline constexpr __glassc::bound_adaptor<__glassc::make_adjacent<2>> pairwise{};
inline constexpr __glassc::adaptor_with_argument<__glassc::make_adjacent_transform<2>> pairwise_transform{};
} // namespace ranges::views

} // namespace std
