// The algorithms that change only the order: reversing, rotating, partitioning and permuting.
#pragma once
#include <glassc/reverse_iterator.h>
#include <glassc/searching.h>
#if __cplusplus >= 202002L
#include <glassc/portable/shift.h>
#endif

namespace std {

template <class Bidirectional> GLASSC_CONSTEXPR20 void reverse(Bidirectional first, Bidirectional last) {
    for (; first != last && first != --last; ++first) swap(*first, *last);
}

template <class Bidirectional, class Output>
GLASSC_CONSTEXPR20 Output reverse_copy(Bidirectional first, Bidirectional last, Output out) {
    for (; first != last; ++out) *out = *--last;
    return out;
}

namespace __glassc {

// Swaps the second part into place. What is then left behind it is again a range to rotate.
template <class Forward>
GLASSC_CONSTEXPR20 void rotate_range(Forward first, Forward middle, Forward last, forward_iterator_tag) {
    for (Forward next = middle; first != next;) {
        swap(*first, *next);
        ++first;
        if (++next == last) next = middle;
        else if (first == middle) middle = next;
    }
}

template <class Iterator>
GLASSC_CONSTEXPR20 void rotate_range(Iterator first, Iterator middle, Iterator last, bidirectional_iterator_tag) {
    std::reverse(first, middle);
    std::reverse(middle, last);
    std::reverse(first, last);
}

// Carries the shorter part through the longer one, as Euclid's algorithm carries a remainder.
template <class Random>
GLASSC_CONSTEXPR20 void rotate_range(Random first, Random middle, Random last, random_access_iterator_tag) {
    ptrdiff_t left = middle - first, right = last - middle;
    if (left == right) {
        for (; middle != last; ++first, (void)++middle) swap(*first, *middle);
        return;
    }
    while (left > 0 && right > 0) {
        if (left < right) {
            for (Random ahead = first + left; ahead != last; ++first, (void)++ahead) swap(*first, *ahead);
            right %= left, left -= right;
        } else {
            for (Random behind = last - right; behind != first;) swap(*--behind, *--last);
            left %= right, right -= left;
        }
    }
}

} // namespace __glassc

template <class Forward> GLASSC_CONSTEXPR20 Forward rotate(Forward first, Forward middle, Forward last) {
    if (first == middle) return last;
    Forward result = std::next(first, std::distance(middle, last));
    if (middle != last) __glassc::rotate_range(first, middle, last, __glassc::category_of<Forward>());
    return result;
}

template <class Forward, class Output>
GLASSC_CONSTEXPR20 Output rotate_copy(Forward first, Forward middle, Forward last, Output out) {
    return std::copy(first, middle, std::copy(middle, last, out));
}

template <class Forward, class Predicate>
GLASSC_CONSTEXPR20 Forward partition(Forward first, Forward last, Predicate matches) {
    if constexpr (__glassc::is_bidirectional_iterator<Forward>) {
        for (;; ++first) {
            while (first != last && matches(*first)) ++first;
            do {
                if (first == last || first == --last) return first;
            } while (!matches(*last));
            swap(*first, *last);
        }
    } else {
        while (first != last && matches(*first)) ++first;
        if (first != last)
            for (Forward next = first; ++next != last;)
                if (matches(*next)) swap(*first, *next), (void)++first;
        return first;
    }
}

// Finds the longest descending tail, raises the element before it as little as possible, and turns the tail round.
template <class Bidirectional, class Compare = __glassc::by_less>
GLASSC_CONSTEXPR20 bool next_permutation(Bidirectional first, Bidirectional last, Compare less = {}) {
    if (first == last) return false;
    for (Bidirectional tail = std::prev(last), pivot = tail; tail != first; tail = pivot) {
        if (!less(*--pivot, *tail)) continue;
        Bidirectional successor = last;
        while (!less(*pivot, *--successor)) {
        }
        swap(*pivot, *successor);
        std::reverse(tail, last);
        return true;
    }
    std::reverse(first, last);
    return false;
}

template <class Bidirectional, class Compare = __glassc::by_less>
GLASSC_CONSTEXPR20 bool prev_permutation(Bidirectional first, Bidirectional last, Compare less = {}) {
    return std::next_permutation(first, last, [&](auto&& a, auto&& b) { return less(b, a); });
}

#if __cplusplus >= 202002L
template <class Forward>
constexpr Forward shift_left(Forward first, Forward last, __glassc::difference_of<Forward> count) {
    if (count <= 0) return last;
    return count >= std::distance(first, last) ? first : std::move(std::next(first, count), last, first);
}

template <class Forward>
constexpr Forward shift_right(Forward first, Forward last, __glassc::difference_of<Forward> count) {
    if (count <= 0) return first;
    auto kept = std::distance(first, last) - count;
    if (kept <= 0) return last;
    if constexpr (__glassc::is_bidirectional_iterator<Forward>)
        return std::move_backward(first, std::next(first, kept), last);
    else
        return __glassc::shift_through_ring(
            first, std::next(first, count), count, kept, [](Forward a, Forward b) { std::iter_swap(a, b); },
            [](Forward to, Forward from) { *to = std::move(*from); });
}
#endif

} // namespace std
