// An iterator through which elements cannot be changed [const.iterators].
#pragma once

namespace std {

template <indirectly_readable I>
using iter_const_reference_t = common_reference_t<const iter_value_t<I>&&, iter_reference_t<I>>;

template <input_iterator I> class basic_const_iterator;

namespace __glassc {

template <class I>
concept constant_iterator = input_iterator<I> && same_as<iter_const_reference_t<I>, iter_reference_t<I>>;

template <class T> inline constexpr bool is_const_iterator = false;
template <class I> inline constexpr bool is_const_iterator<basic_const_iterator<I>> = true;
template <class T> concept no_const_iterator = !is_const_iterator<T>;

template <class I> struct same_category {};
template <forward_iterator I> struct same_category<I> {
    using iterator_category = typename iterator_traits<I>::iterator_category;
};

template <class End> struct constant_end : type_identity<End> {};
template <input_iterator I> requires(!constant_iterator<I>)
struct constant_end<I> : type_identity<basic_const_iterator<I>> {};

} // namespace __glassc

template <input_iterator I> using const_iterator = typename __glassc::constant_end<I>::type;
template <semiregular End> using const_sentinel = typename __glassc::constant_end<End>::type;

template <input_iterator I> class basic_const_iterator : public __glassc::same_category<I> {
    using moved_reference = common_reference_t<const iter_value_t<I>&&, iter_rvalue_reference_t<I>>;
    I current_ = I();

public:
    using iterator_concept = __type_pack_element<forward_iterator<I> + bidirectional_iterator<I> +
                                                     random_access_iterator<I> + contiguous_iterator<I>,
                                                 input_iterator_tag, forward_iterator_tag, bidirectional_iterator_tag,
                                                 random_access_iterator_tag, contiguous_iterator_tag>;
    using value_type = iter_value_t<I>;
    using difference_type = iter_difference_t<I>;

    basic_const_iterator() requires default_initializable<I>
    = default;
    constexpr basic_const_iterator(I position) noexcept(__is_nothrow_constructible(I, I&&))
        : current_(std::move(position)) {}
    template <convertible_to<I> Other>
    constexpr basic_const_iterator(basic_const_iterator<Other> other) noexcept(__is_nothrow_constructible(I, Other))
        : current_(std::move(other).base()) {}
    template <class T> requires(!__is_same(__remove_cvref(T), basic_const_iterator)) && convertible_to<T, I>
    constexpr basic_const_iterator(T&& source) noexcept(__is_nothrow_constructible(I, T))
        : current_(std::forward<T>(source)) {}

    template <__glassc::no_const_iterator Other>
    requires __glassc::constant_iterator<Other> && convertible_to<const I&, Other>
    constexpr operator Other() const& {
        return current_;
    }
    template <__glassc::no_const_iterator Other> requires __glassc::constant_iterator<Other> && convertible_to<I, Other>
    constexpr operator Other() && {
        return std::move(current_);
    }

    constexpr const I& base() const& noexcept { return current_; }
    constexpr I base() && noexcept(__is_nothrow_constructible(I, I&&)) { return std::move(current_); }
    constexpr iter_const_reference_t<I> operator*() const GLASSC_RETURNS(
        static_cast<iter_const_reference_t<I>>(*current_))
    constexpr const auto* operator->() const noexcept(noexcept(*current_))
        requires is_lvalue_reference_v<iter_reference_t<I>> && same_as<__remove_cvref(iter_reference_t<I>), value_type>
    {
        if constexpr (contiguous_iterator<I>) return std::to_address(current_);
        else return std::addressof(*current_);
    }
    constexpr iter_const_reference_t<I> operator[](difference_type index) const requires random_access_iterator<I>
    {
        return static_cast<iter_const_reference_t<I>>(current_[index]);
    }

    constexpr basic_const_iterator& operator++() { return (void)++current_, *this; }
    constexpr void operator++(int) requires(!forward_iterator<I>)
    {
        ++current_;
    }
    constexpr basic_const_iterator& operator--() requires bidirectional_iterator<I>
    {
        return (void)--current_, *this;
    }
    constexpr basic_const_iterator& operator+=(difference_type count) requires random_access_iterator<I>
    {
        return (void)(current_ += count), *this;
    }
    GLASSC_DERIVED_STEPS(basic_const_iterator, forward_iterator<I>, bidirectional_iterator<I>,
                         random_access_iterator<I>)

    template <sentinel_for<I> End> constexpr bool operator==(const End& end) const GLASSC_RETURNS(bool(current_ == end))
    template <sized_sentinel_for<I> End>
    constexpr difference_type operator-(const End& end) const GLASSC_RETURNS(current_ - end)
    template <__glassc::no_const_iterator End, same_as<I> Same> requires sized_sentinel_for<End, I>
    friend constexpr difference_type operator-(const End& end, const basic_const_iterator<Same>& at)
        GLASSC_RETURNS(end - at.base())

#define GLASSC_ORDER(op, ...) \
    constexpr auto operator op(const basic_const_iterator& other) const noexcept(noexcept(current_ op current_)) \
        requires random_access_iterator<I> \
        __VA_ARGS__ { \
        return current_ op other.current_; \
    } \
    template <class Other> \
    requires(!__is_same(Other, basic_const_iterator)) && random_access_iterator<I> && totally_ordered_with<I, Other> \
    __VA_ARGS__ constexpr auto operator op(const Other& other) const GLASSC_RETURNS(current_ op other)
#define GLASSC_RELATION(op) \
    GLASSC_ORDER(op) \
    template <__glassc::no_const_iterator Other, same_as<I> Same> \
    requires random_access_iterator<I> && totally_ordered_with<I, Other> \
    friend constexpr bool operator op(const Other& other, const basic_const_iterator<Same>& at) \
        GLASSC_RETURNS(bool(other op at.base()))
    GLASSC_RELATION(<)
    GLASSC_RELATION(>)
    GLASSC_RELATION(<=)
    GLASSC_RELATION(>=)
    GLASSC_ORDER(<=>, &&three_way_comparable<I>)
#undef GLASSC_RELATION
#undef GLASSC_ORDER

    friend constexpr moved_reference
    iter_move(const basic_const_iterator& at)
        GLASSC_RETURNS(static_cast<moved_reference>(ranges::iter_move(at.current_)))
};

#define GLASSC_COMMON_TYPE(A, B) \
    template <class T, common_with<T> U> requires input_iterator<common_type_t<T, U>> \
    struct common_type<A, B> : type_identity<basic_const_iterator<common_type_t<T, U>>> {};
GLASSC_COMMON_TYPE(basic_const_iterator<T>, U)
GLASSC_COMMON_TYPE(U, basic_const_iterator<T>)
GLASSC_COMMON_TYPE(basic_const_iterator<T>, basic_const_iterator<U>)
#undef GLASSC_COMMON_TYPE

template <input_iterator I>
constexpr const_iterator<I> make_const_iterator(I position) noexcept(is_nothrow_convertible_v<I, const_iterator<I>>) {
    return position;
}
template <semiregular End>
constexpr const_sentinel<End>
make_const_sentinel(End end) noexcept(is_nothrow_convertible_v<End, const_sentinel<End>>) {
    return end;
}

namespace ranges {
template <class R> concept constant_range = input_range<R> && __glassc::constant_iterator<iterator_t<R>>;
template <range R> using range_const_reference_t = iter_const_reference_t<iterator_t<R>>;
} // namespace ranges

namespace __glassc {
template <class R>
using constant_form = conditional_t<ranges::input_range<const remove_reference_t<R>>, const remove_reference_t<R>,
                                    remove_reference_t<R>>&;
}

namespace ranges {
template <range R> using const_iterator_t = const_iterator<iterator_t<__glassc::constant_form<R>>>;
template <range R> using const_sentinel_t = const_sentinel<sentinel_t<__glassc::constant_form<R>>>;
} // namespace ranges

} // namespace std
