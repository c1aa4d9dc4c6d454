// Constructing and destroying objects in raw memory, in std::ranges [specialized.algorithms].
#pragma once
#include <glassc/counted_iterator.h>
#include <glassc/ranges/algorithm_base.h>
#include <glassc/uninitialized.h>

namespace std {

namespace __glassc {

template <class I>
concept raw_position =
    is_lvalue_reference_v<iter_reference_t<I>> && same_as<__remove_cvref(iter_reference_t<I>), iter_value_t<I>>;

// Calls build(place) for each position while `has_source` holds too. If it throws, destroys the objects already made.
template <class I, class End, class More, class Build> I build_until(I first, End last, More has_source, Build build) {
    I next = first;
    try {
        for (; has_source() && next != last; ++next) build((void*)std::addressof(*next));
    } catch (...) {
        for (; first != next; ++first) std::destroy_at(std::addressof(*first));
        throw;
    }
    return next;
}

} // namespace __glassc

namespace ranges {

// Each element is made as `::new (place) T initializer`.
#define GLASSC_CONSTRUCTION(name, types, parameters, arguments, initializer, ...) \
    struct __##name##_fn { \
        GLASSC_OVER_ONE(forward, (Found), types, parameters, arguments, __glassc::raw_position<I>&& __VA_ARGS__) { \
            return __glassc::build_until(first, last, true_type(), \
                                         [&](void* place) { ::new (place) iter_value_t<I> initializer; }); \
        } \
    }; \
    GLASSC_ALGORITHM(name) \
    struct __##name##_n_fn { \
        template <forward_iterator I GLASSC_UNWRAP types> requires __glassc::raw_position<I> && __VA_ARGS__ \
        I operator()(I first, iter_difference_t<I> count GLASSC_UNWRAP parameters) const { \
            return ranges::name(counted_iterator(first, count > 0 ? count : 0), \
                                default_sentinel GLASSC_UNWRAP arguments) \
                .base(); \
        } \
    }; \
    GLASSC_ALGORITHM(name##_n)
GLASSC_CONSTRUCTION(uninitialized_default_construct, (), (), (), , default_initializable<iter_value_t<I>>)
GLASSC_CONSTRUCTION(uninitialized_value_construct, (), (), (), (), default_initializable<iter_value_t<I>>)
GLASSC_CONSTRUCTION(uninitialized_fill, (, class T), (, const T& value), (, value), (value),
                    constructible_from<iter_value_t<I>, const T&>)
#undef GLASSC_CONSTRUCTION

#define GLASSC_TRANSFER(name, Source, read) \
    template <class I, class Out> using name##_result = in_out_result<I, Out>; \
    template <class I, class Out> using name##_n_result = in_out_result<I, Out>; \
    struct __##name##_fn { \
        GLASSC_OVER_TWO(input, forward, (name##_result<Found, OtherFound>), (), (), (), \
                        __glassc::raw_position<J>&& constructible_from<iter_value_t<J>, Source<I>>) { \
            other = __glassc::build_until( \
                other, other_last, [&] { return bool(first != last); }, \
                [&](void* place) { ::new (place) iter_value_t<J>(read(first)), (void)++first; }); \
            return {std::move(first), other}; \
        } \
    }; \
    GLASSC_ALGORITHM(name) \
    struct __##name##_n_fn { \
        template <input_iterator I, forward_iterator J, sentinel_for<J> End> \
        requires __glassc::raw_position<J> && constructible_from<iter_value_t<J>, Source<I>> \
        name##_n_result<I, J> operator()(I first, iter_difference_t<I> count, J other, End other_last) const { \
            auto done = ranges::name(counted_iterator(std::move(first), count > 0 ? count : 0), default_sentinel, \
                                     other, other_last); \
            return {std::move(done.in).base(), done.out}; \
        } \
    }; \
    GLASSC_ALGORITHM(name##_n)
GLASSC_TRANSFER(uninitialized_copy, iter_reference_t, *)
GLASSC_TRANSFER(uninitialized_move, iter_rvalue_reference_t, ranges::iter_move)
#undef GLASSC_TRANSFER

struct __construct_at_fn {
    template <class T, class... Args>
    constexpr auto operator()(T* place, Args&&... args) const
        noexcept(noexcept(std::construct_at(place, (Args&&)args...)))
            -> decltype(std::construct_at(place, (Args&&)args...)) {
        return std::construct_at(place, (Args&&)args...);
    }
};
GLASSC_ALGORITHM(construct_at)

struct __destroy_at_fn {
    template <destructible T> constexpr void operator()(T* object) const noexcept { std::destroy_at(object); }
};
GLASSC_ALGORITHM(destroy_at)

struct __destroy_fn {
    template <input_iterator I, sentinel_for<I> End> requires __glassc::raw_position<I> && destructible<iter_value_t<I>>
    constexpr I operator()(I first, End last) const noexcept {
        for (; first != last; ++first) std::destroy_at(std::addressof(*first));
        return first;
    }
    template <input_range R> requires __glassc::raw_position<iterator_t<R>> && destructible<range_value_t<R>>
    constexpr borrowed_iterator_t<R> operator()(R&& range) const noexcept {
        return (*this)(GLASSC_BOUNDS(range));
    }
};
GLASSC_ALGORITHM(destroy)

struct __destroy_n_fn {
    template <input_iterator I> requires __glassc::raw_position<I> && destructible<iter_value_t<I>>
    constexpr I operator()(I first, iter_difference_t<I> count) const noexcept {
        return std::destroy_n(std::move(first), count);
    }
};
GLASSC_ALGORITHM(destroy_n)

} // namespace ranges

} // namespace std
