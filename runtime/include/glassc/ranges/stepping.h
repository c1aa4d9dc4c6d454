// Moving an iterator by a count or up to a bound, and measuring the way [range.iter.ops].
#pragma once
#include <glassc/ranges/access.h>

namespace std::ranges {

struct __advance_fn {
    template <input_or_output_iterator I> constexpr void operator()(I& position, iter_difference_t<I> count) const {
        if constexpr (__glassc::jumps<I>) {
            position += count;
        } else {
            for (; count > 0; --count) ++position;
            if constexpr (__glassc::steps_back<I>)
                for (; count < 0; ++count) --position;
        }
    }

    template <input_or_output_iterator I, sentinel_for<I> End> constexpr void operator()(I& position, End bound) const {
        if constexpr (assignable_from<I&, End>) position = std::move(bound);
        else if constexpr (sized_sentinel_for<End, I>) (*this)(position, bound - position);
        else
            while (position != bound) ++position;
    }

    // Returns how many steps were left over.
    template <input_or_output_iterator I, sentinel_for<I> End>
    constexpr iter_difference_t<I> operator()(I& position, iter_difference_t<I> count, End bound) const {
        if constexpr (sized_sentinel_for<End, I>) {
            iter_difference_t<I> room = bound - position;
            if (room == 0 || count == 0) return count;
            if (room > 0 ? count >= room : count <= room) return (*this)(position, std::move(bound)), count - room;
            return (*this)(position, count), 0;
        } else {
            for (; count > 0 && position != bound; --count) ++position;
            if constexpr (__is_same(I, End) && __glassc::steps_back<I>)
                for (; count < 0 && position != bound; ++count) --position;
            return count;
        }
    }
};
inline constexpr __advance_fn advance{};

struct __distance_fn {
    template <input_or_output_iterator I, sentinel_for<I> End> requires(!sized_sentinel_for<End, I>)
    [[nodiscard]] constexpr iter_difference_t<I> operator()(I first, End last) const {
        iter_difference_t<I> count = 0;
        for (; first != last; ++first) ++count;
        return count;
    }
    template <class I, sized_sentinel_for<__decay(I)> End>
    [[nodiscard]] constexpr iter_difference_t<__decay(I)> operator()(I&& first, End last) const {
        return last - static_cast<const __decay(I)&>(first);
    }
    template <range R> [[nodiscard]] constexpr range_difference_t<R> operator()(R&& all) const {
        if constexpr (sized_range<R>) return static_cast<range_difference_t<R>>(ranges::size(all));
        else return (*this)(ranges::begin(all), ranges::end(all));
    }
};
inline constexpr __distance_fn distance{};

struct __next_fn {
    template <input_or_output_iterator I> [[nodiscard]] constexpr I operator()(I position) const {
        ++position;
        return position;
    }
    template <input_or_output_iterator I>
    [[nodiscard]] constexpr I operator()(I position, iter_difference_t<I> count) const {
        ranges::advance(position, count);
        return position;
    }
    template <input_or_output_iterator I, sentinel_for<I> End>
    [[nodiscard]] constexpr I operator()(I position, End bound) const {
        ranges::advance(position, std::move(bound));
        return position;
    }
    template <input_or_output_iterator I, sentinel_for<I> End>
    [[nodiscard]] constexpr I operator()(I position, iter_difference_t<I> count, End bound) const {
        ranges::advance(position, count, std::move(bound));
        return position;
    }
};
inline constexpr __next_fn next{};

struct __prev_fn {
    template <bidirectional_iterator I> [[nodiscard]] constexpr I operator()(I position) const { return --position; }
    template <bidirectional_iterator I>
    [[nodiscard]] constexpr I operator()(I position, iter_difference_t<I> count) const {
        return ranges::next(position, -count);
    }
    template <bidirectional_iterator I>
    [[nodiscard]] constexpr I operator()(I position, iter_difference_t<I> count, I bound) const {
        return ranges::next(position, -count, bound);
    }
};
inline constexpr __prev_fn prev{};

} // namespace std::ranges
