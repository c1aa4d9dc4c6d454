// The views that test or change each element by itself [range.filter], [range.transform], [range.elements].
#pragma once
#include <glassc/ranges/views.h>

namespace std {

namespace __glassc {

template <class T, size_t Index>
concept has_element = requires(T whole) {
    requires Index < tuple_size<T>::value;
    { get<Index>(whole) } -> convertible_to<const tuple_element_t<Index, T>&>;
};

template <class Base, class Element>
using category_reading =
    category_within<Base, conditional_t<__is_reference(Element), random_access_iterator_tag, input_iterator_tag>>;

} // namespace __glassc

namespace ranges {

template <input_range Base, indirect_unary_predicate<iterator_t<Base>> Predicate>
requires view<Base> && is_object_v<Predicate>
class filter_view : public view_interface<filter_view<Base, Predicate>> {
    class position_type : public __glassc::category_within<Base, bidirectional_iterator_tag> {
        iterator_t<Base> current_ = iterator_t<Base>();
        filter_view* parent_ = nullptr;

    public:
        using iterator_concept =
            conditional_t<bidirectional_range<Base>, bidirectional_iterator_tag,
                          conditional_t<forward_range<Base>, forward_iterator_tag, input_iterator_tag>>;
        using value_type = range_value_t<Base>;
        using difference_type = range_difference_t<Base>;

        position_type() requires default_initializable<iterator_t<Base>>
        = default;
        constexpr position_type(filter_view& parent, iterator_t<Base> at)
            : current_(std::move(at)), parent_(std::addressof(parent)) {}

        GLASSC_BASE_ITERATOR
        constexpr range_reference_t<Base> operator*() const { return *current_; }
        constexpr iterator_t<Base> operator->() const
            requires __glassc::has_arrow<const iterator_t<Base>> && copyable<iterator_t<Base>>
        {
            return current_;
        }

        constexpr position_type& operator++() { return parent_->skip_rejected(++current_), *this; }
        constexpr void operator++(int) requires(!forward_range<Base>)
        {
            ++*this;
        }
        constexpr position_type& operator--() requires bidirectional_range<Base>
        {
            while (!__glassc::call_any(*parent_->test_, *--current_)) {
            }
            return *this;
        }
        GLASSC_POSTFIX_STEPS(position_type, forward_range<Base>, bidirectional_range<Base>)

        friend constexpr bool operator==(const position_type& a, const position_type& b)
            requires equality_comparable<iterator_t<Base>>
        {
            return a.current_ == b.current_;
        }
        GLASSC_SAME_ELEMENTS(position_type)
    };

    class end_marker {
        sentinel_t<Base> end_ = sentinel_t<Base>();

    public:
        end_marker() = default;
        constexpr explicit end_marker(filter_view& parent) : end_(ranges::end(parent.base_)) {}
        constexpr sentinel_t<Base> base() const { return end_; }
        friend constexpr bool operator==(const position_type& at, const end_marker& last) {
            return at.base() == last.end_;
        }
    };

    constexpr void skip_rejected(iterator_t<Base>& at) {
        for (auto last = ranges::end(base_); at != last && !__glassc::call_any(*test_, *at);) ++at;
    }

    Base base_ = Base();
    [[no_unique_address]] __glassc::assignable_box<Predicate> test_;
    [[no_unique_address]] __glassc::cached_begin<Base> begin_;

public:
    filter_view() requires default_initializable<Base> && default_initializable<Predicate>
    = default;
    constexpr filter_view(Base base, Predicate test) : base_(std::move(base)), test_(in_place, std::move(test)) {}

    GLASSC_BASE(Base)
    constexpr const Predicate& pred() const { return *test_; }
    constexpr position_type begin() {
        return {*this, begin_.get(base_, [this] {
                    auto at = ranges::begin(base_);
                    skip_rejected(at);
                    return at;
                })};
    }
    constexpr conditional_t<common_range<Base>, position_type, end_marker> end() {
        if constexpr (common_range<Base>) return {*this, ranges::end(base_)};
        else return end_marker(*this);
    }
};
template <class R, class Predicate> filter_view(R&&, Predicate) -> filter_view<views::all_t<R>, Predicate>;

template <input_range V, move_constructible Function> requires view<V> && is_object_v<Function> &&
    regular_invocable<Function&, range_reference_t<V>> &&
    __glassc::referable<invoke_result_t<Function&, range_reference_t<V>>>
class transform_view : public view_interface<transform_view<V, Function>> {
    template <bool IsConst>
    using element_from =
        invoke_result_t<__glassc::const_if<IsConst, Function>&, range_reference_t<__glassc::const_if<IsConst, V>>>;

    template <bool IsConst>
    class position_type : public __glassc::category_reading<__glassc::const_if<IsConst, V>, element_from<IsConst>> {
        friend position_type<!IsConst>;
        using Base = __glassc::const_if<IsConst, V>;
        using Parent = __glassc::const_if<IsConst, transform_view>;

        iterator_t<Base> current_ = iterator_t<Base>();
        Parent* parent_ = nullptr;

        constexpr element_from<IsConst> element_at(const iterator_t<Base>& at) const {
            return __glassc::call_any(*parent_->function_, *at);
        }

    public:
        using value_type = __remove_cvref(element_from<IsConst>);

        position_type() requires default_initializable<iterator_t<Base>>
        = default;
        constexpr position_type(Parent& parent, iterator_t<Base> at)
            : current_(std::move(at)), parent_(std::addressof(parent)) {}
        constexpr position_type(position_type<!IsConst> other)
            requires IsConst && convertible_to<iterator_t<V>, iterator_t<Base>>
            : current_(std::move(other.current_)), parent_(other.parent_) {}

        constexpr element_from<IsConst> operator*() const
            noexcept(is_nothrow_invocable_v<__glassc::const_if<IsConst, Function>&, range_reference_t<Base>> &&
                     noexcept(*current_)) {
            return __glassc::call_any(*parent_->function_, *current_);
        }
        GLASSC_FOLLOWING_ITERATOR(position_type)
    };
    GLASSC_FOLLOWING_END(V)

    template <bool IsConst, class Self> static constexpr auto end_of(Self& self) {
        if constexpr (common_range<__glassc::const_if<IsConst, V>>)
            return position_type<IsConst>(self, ranges::end(self.base_));
        else return end_marker<IsConst>(ranges::end(self.base_));
    }

    V base_ = V();
    [[no_unique_address]] __glassc::assignable_box<Function> function_;

public:
    transform_view() requires default_initializable<V> && default_initializable<Function>
    = default;
    constexpr transform_view(V base, Function function)
        : base_(std::move(base)), function_(in_place, std::move(function)) {}

    GLASSC_BASE(V)
    GLASSC_SAME_SIZE(V)
    constexpr position_type<false> begin() { return {*this, ranges::begin(base_)}; }
    constexpr auto end() { return end_of<false>(*this); }
    constexpr position_type<true> begin() const
        requires range<const V> && regular_invocable<const Function&, range_reference_t<const V>>
    {
        return {*this, ranges::begin(base_)};
    }
    constexpr auto end() const requires range<const V> && regular_invocable<const Function&, range_reference_t<const V>>
    {
        return end_of<true>(*this);
    }
};
template <class R, class Function> transform_view(R&&, Function) -> transform_view<views::all_t<R>, Function>;

template <input_range V, size_t Index> requires view<V> && __glassc::has_element<range_value_t<V>, Index> &&
    __glassc::has_element<__remove_reference_t(range_reference_t<V>), Index> &&
    (__is_reference(range_reference_t<V>) || move_constructible<tuple_element_t<Index, range_reference_t<V>>>)
class elements_view : public view_interface<elements_view<V, Index>> {
    template <bool IsConst>
    class position_type
        : public __glassc::category_reading<
              __glassc::const_if<IsConst, V>,
              conditional_t<is_lvalue_reference_v<decltype(get<Index>(std::declval<range_reference_t<V>>()))>, int&,
                            int>> {
        friend position_type<!IsConst>;
        using Base = __glassc::const_if<IsConst, V>;

        iterator_t<Base> current_ = iterator_t<Base>();

        // An element of a temporary must not be given by reference.
        static constexpr decltype(auto) element_at(const iterator_t<Base>& at) {
            if constexpr (__is_reference(range_reference_t<Base>)) return get<Index>(*at);
            else return static_cast<__remove_cv(tuple_element_t<Index, range_reference_t<Base>>)>(get<Index>(*at));
        }

    public:
        using value_type = __remove_cvref(tuple_element_t<Index, range_value_t<Base>>);

        position_type() requires default_initializable<iterator_t<Base>>
        = default;
        constexpr explicit position_type(iterator_t<Base> at) : current_(std::move(at)) {}
        constexpr position_type(position_type<!IsConst> other)
            requires IsConst && convertible_to<iterator_t<V>, iterator_t<Base>>
            : current_(std::move(other.current_)) {}

        constexpr decltype(auto) operator*() const { return element_at(current_); }
        GLASSC_FOLLOWING_ITERATOR(position_type)
    };
    GLASSC_FOLLOWING_END(V)

    template <bool IsConst>
    using end_type =
        conditional_t<common_range<__glassc::const_if<IsConst, V>>, position_type<IsConst>, end_marker<IsConst>>;

    V base_ = V();

public:
    elements_view() requires default_initializable<V>
    = default;
    constexpr explicit elements_view(V base) : base_(std::move(base)) {}

    GLASSC_BASE(V)
    GLASSC_SAME_SIZE(V)
    constexpr auto begin() requires(!__glassc::simple_view<V>)
    {
        return position_type<false>(ranges::begin(base_));
    }
    constexpr auto end() requires(!__glassc::simple_view<V>)
    {
        return end_type<false>(ranges::end(base_));
    }
    constexpr auto begin() const requires range<const V>
    {
        return position_type<true>(ranges::begin(base_));
    }
    constexpr auto end() const requires range<const V>
    {
        return end_type<true>(ranges::end(base_));
    }
};
template <class V, size_t Index>
inline constexpr bool enable_borrowed_range<elements_view<V, Index>> = enable_borrowed_range<V>;
template <class V> using keys_view = elements_view<V, 0>;
template <class V> using values_view = elements_view<V, 1>;

} // namespace ranges

namespace __glassc {
template <size_t Index> struct make_elements {
    template <class R>
    [[nodiscard]] constexpr ranges::elements_view<views::all_t<R>, Index> operator()(R&& range) const {
        return ranges::elements_view<views::all_t<R>, Index>(views::all(std::forward<R>(range)));
    } // namespace __glassc
};
} // namespace __glassc

namespace ranges::views {
inline constexpr __glassc::adaptor_with_argument<__glassc::make_view_with<filter_view>> filter{};
inline constexpr __glassc::adaptor_with_argument<__glassc::make_view_with<transform_view>> transform{};
template <size_t Index> inline constexpr __glassc::bound_adaptor<__glassc::make_elements<Index>> elements{};
inline constexpr __glassc::bound_adaptor<__glassc::make_elements<0>> keys{};
inline constexpr __glassc::bound_adaptor<__glassc::make_elements<1>> values{};
} // namespace ranges::views

} // namespace std
