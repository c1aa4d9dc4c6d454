// Sorting and selecting [alg.sort], [alg.nth.element].
//
// sort is Musser's introsort: quicksort down to pieces of 16, heapsort for a piece whose pivots keep
// turning out badly, then one insertion sort over everything. The order of equal elements depends on
// each of these choices, and programs print it, so they are the ones that g++ makes.
#pragma once
#include <glassc/heap.h>

namespace std {

namespace __glassc {

inline constexpr ptrdiff_t small_piece = 16;

constexpr int depth_limit(size_t size) { return 2 * (63 - __builtin_clzl(size)); }

// Moves an element left to its place. Something not greater must lie to its left.
template <class Random, class Compare> GLASSC_CONSTEXPR20 void insert_unguarded(Random hole, Compare& less) {
    value_of<Random> value = std::move(*hole);
    for (Random before = hole; less(value, *--before); hole = before) *hole = std::move(*before);
    *hole = std::move(value);
}

template <class Random, class Compare>
GLASSC_CONSTEXPR20 void insertion_sort(Random first, Random last, Compare& less) {
    if (first == last) return;
    for (Random next = first + 1; next != last; ++next) {
        if (less(*next, *first)) {
            value_of<Random> value = std::move(*next);
            std::move_backward(first, next, next + 1);
            *first = std::move(value);
        } else {
            __glassc::insert_unguarded(next, less);
        }
    }
}

template <class Random, class Compare> GLASSC_CONSTEXPR20 Random median(Random a, Random b, Random c, Compare& less) {
    if (less(*a, *b)) return less(*b, *c) ? b : less(*a, *c) ? c : a;
    return less(*a, *c) ? a : less(*b, *c) ? c : b;
}

// Partitions around the median of three. The other two stop the scans, so these need no bounds checks.
template <class Random, class Compare>
GLASSC_CONSTEXPR20 Random split_at_median(Random pivot, Random last, Compare& less) {
    Random first = pivot + 1;
    swap(*pivot, *__glassc::median(first, pivot + (last - pivot) / 2, last - 1, less));
    for (;; ++first) {
        while (less(*first, *pivot)) ++first;
        while (less(*pivot, *--last)) {
        }
        if (!(first < last)) return first;
        swap(*first, *last);
    }
}

// Leaves the least elements in [first, middle), as a heap.
template <class Random, class Compare>
GLASSC_CONSTEXPR20 void select_least(Random first, Random middle, Random last, Compare& less) {
    std::make_heap<Random, Compare&>(first, middle, less);
    for (Random next = middle; next < last; ++next)
        if (less(*next, *first)) __glassc::exchange_top(first, middle - first, next, less);
}

template <class Random, class Compare>
GLASSC_CONSTEXPR20 void sort_roughly(Random first, Random last, int depth, Compare& less) {
    while (last - first > small_piece) {
        if (depth-- == 0) {
            std::make_heap<Random, Compare&>(first, last, less);
            return std::sort_heap<Random, Compare&>(first, last, less);
        }
        Random cut = __glassc::split_at_median(first, last, less);
        __glassc::sort_roughly(cut, last, depth, less);
        last = cut;
    }
}

} // namespace __glassc

template <class Random, class Compare = __glassc::by_less>
GLASSC_CONSTEXPR20 void sort(Random first, Random last, Compare less = {}) {
    if constexpr (__glassc::is_wrapped<Random>) {
        std::sort(first.base(), last.base(), std::move(less));
    } else if (first != last) {
        __glassc::sort_roughly(first, last, __glassc::depth_limit(last - first), less);
        // The least element is in the first piece, and guards all later insertions.
        Random next = last - first > __glassc::small_piece ? first + __glassc::small_piece : last;
        __glassc::insertion_sort(first, next, less);
        for (; next != last; ++next) __glassc::insert_unguarded(next, less);
    }
}

template <class Random, class Compare = __glassc::by_less>
GLASSC_CONSTEXPR20 void partial_sort(Random first, Random middle, Random last, Compare less = {}) {
    __glassc::select_least(first, middle, last, less);
    std::sort_heap<Random, Compare&>(first, middle, less);
}

template <class Input, class Random, class Compare = __glassc::by_less>
GLASSC_CONSTEXPR20 Random partial_sort_copy(Input first, Input last, Random out, Random out_last, Compare less = {}) {
    if (out == out_last) return out;
    Random filled = out;
    for (; first != last && filled != out_last; ++first, (void)++filled) *filled = *first;
    std::make_heap<Random, Compare&>(out, filled, less);
    for (; first != last; ++first)
        if (less(*first, *out)) __glassc::sift_down(out, 0, filled - out, __glassc::value_of<Input>(*first), less);
    std::sort_heap<Random, Compare&>(out, filled, less);
    return filled;
}

template <class Random, class Compare = __glassc::by_less>
GLASSC_CONSTEXPR20 void nth_element(Random first, Random nth, Random last, Compare less = {}) {
    if (nth == last) return;
    for (int depth = __glassc::depth_limit(last - first); last - first > 3; --depth) {
        if (depth == 0) {
            __glassc::select_least(first, nth + 1, last, less);
            return std::iter_swap(first, nth);
        }
        Random cut = __glassc::split_at_median(first, last, less);
        (cut <= nth ? first : last) = cut;
    }
    __glassc::insertion_sort(first, last, less);
}

template <class Forward, class Compare = __glassc::by_less>
GLASSC_CONSTEXPR20 Forward is_sorted_until(Forward first, Forward last, Compare less = {}) {
    if (first == last) return last;
    for (Forward previous = first; ++first != last && !less(*first, *previous);) previous = first;
    return first;
}

template <class Forward, class Compare = __glassc::by_less>
GLASSC_CONSTEXPR20 bool is_sorted(Forward first, Forward last, Compare less = {}) {
    return std::is_sorted_until(first, last, less) == last;
}

} // namespace std
