// The members by which a container takes the elements of a range [container.intro.reqmts].
#pragma once
#include <glassc/iterator_adaptors.h>
#include <glassc/portable/ranges/from_range.h>
#include <glassc/range_access.h>

#define __cpp_lib_containers_ranges 202202L

namespace std::__glassc {

template <class R, class T>
concept range_of = ranges::input_range<R> && convertible_to<ranges::range_reference_t<R>, T>;

// One whose bounds the members for two iterators can take, and measure.
template <class R>
concept classic_range = ranges::common_range<R> && requires { requires is_forward_iterator<ranges::iterator_t<R>>; };

template <class R, class Take> constexpr void take_each(R&& range, Take take) {
    auto last = ranges::end(range);
    for (auto at = ranges::begin(range); at != last; ++at) take(*at);
}

template <class Sequence, class R> constexpr void append_each(Sequence& sequence, R&& range) {
    if constexpr (requires {
                      requires ranges::sized_range<R> || ranges::forward_range<R>;
                      sequence.capacity();
                  })
        if (size_t needed = sequence.size() + size_t(ranges::distance(range)); needed > sequence.capacity())
            sequence.reserve(needed < 2 * sequence.size() ? 2 * sequence.size() : needed);
    __glassc::take_each(range, [&]<class T>(T&& element) {
        if constexpr (requires { sequence.emplace_back(std::forward<T>(element)); })
            sequence.emplace_back(std::forward<T>(element));
        else sequence.push_back(std::forward<T>(element));
    });
}

// Calls `use` with two iterators: the range's own, or else those that move from a Sequence of its elements.
template <class Sequence, class R, class Use> constexpr auto with_bounds(R&& range, Use use) {
    if constexpr (classic_range<R>) {
        return use(ranges::begin(range), ranges::end(range));
    } else {
        Sequence gathered(from_range, range);
        return use(std::make_move_iterator(gathered.begin()), std::make_move_iterator(gathered.end()));
    }
}

} // namespace std::__glassc

#define GLASSC_RANGE_OF template <__glassc::range_of<value_type> R>

// For a sequence that can grow at its end. `Assigned` is what its assign returns.
#define GLASSC_RANGE_INSERTION(name, Assigned) \
    GLASSC_RANGE_OF constexpr name(from_range_t, R&& range, const Allocator& allocator = Allocator()) \
        : name(allocator) { \
        __glassc::append_each(*this, range); \
    } \
    GLASSC_RANGE_ASSIGNMENT(name, Assigned) \
    GLASSC_RANGE_OF constexpr iterator insert_range(const_iterator position, R&& range) { \
        return __glassc::with_bounds<name>(range, \
                                           [&](auto first, auto last) { return insert(position, first, last); }); \
    } \
    GLASSC_RANGE_OF constexpr Assigned append_range(R&& range) { \
        if constexpr (__is_assignable(value_type&, value_type&&)) insert_range(end(), range); \
        else __glassc::append_each(*this, name(from_range, range)); \
        return static_cast<Assigned>(*this); \
    }
#define GLASSC_RANGE_ASSIGNMENT(name, Assigned) \
    GLASSC_RANGE_OF constexpr Assigned assign_range(R&& range) { \
        __glassc::with_bounds<name>(range, [&](auto first, auto last) { assign(first, last); }); \
        return static_cast<Assigned>(*this); \
    }
#define GLASSC_RANGE_AT_FRONT \
    GLASSC_RANGE_OF void prepend_range(R&& range) { insert_range(begin(), range); }
