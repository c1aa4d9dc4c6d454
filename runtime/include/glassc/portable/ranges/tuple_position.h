// What the iterators of zip_view and cartesian_product_view share: each keeps a tuple of the iterators of its `Bases`.
#pragma once
#include <glassc/portable/ranges/parts.h>

namespace std::__glassc {

struct no_category {};
struct input_category {
    using iterator_category = input_iterator_tag;
};

} // namespace std::__glassc

#define GLASSC_TUPLE_POSITION(name) \
    using value_type = tuple<ranges::range_value_t<Bases>...>; \
    tuple<ranges::iterator_t<Bases>...> all_; \
\
    name() = default; \
    constexpr tuple<ranges::range_reference_t<Bases>...> operator*() const { \
        return tuple<ranges::range_reference_t<Bases>...>(*std::get<Index>(all_)...); \
    } \
    constexpr auto operator[](difference_type index) const \
        requires(__is_same(iterator_concept, random_access_iterator_tag)) { \
        return *(*this + index); \
    } \
    GLASSC_STEPS_OF(name, iterator_concept) \
    friend constexpr auto iter_move(const name& at) noexcept( \
        ((noexcept(ranges::iter_move(std::get<Index>(at.all_))) && \
          is_nothrow_move_constructible_v<ranges::range_rvalue_reference_t<Bases>>) && ...)) { \
        return tuple<ranges::range_rvalue_reference_t<Bases>...>(ranges::iter_move(std::get<Index>(at.all_))...); \
    } \
    friend constexpr void iter_swap(const name& a, const name& b) noexcept( \
        (noexcept(ranges::iter_swap(std::get<Index>(a.all_), std::get<Index>(b.all_))) && ...)) \
        requires(indirectly_swappable<ranges::iterator_t<Bases>> && ...) { \
        (ranges::iter_swap(std::get<Index>(a.all_), std::get<Index>(b.all_)), ...); \
    }

// Calls a function template with the members of a tuple of the `Pack`.
#define GLASSC_WITH_EACH(Pack, all, function) \
    [&]<size_t... Each>(index_sequence<Each...>) { \
        return function(std::get<Each>(all)...); \
    }(index_sequence_for<Pack...>())
