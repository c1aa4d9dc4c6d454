// Binary heaps in a range: the children of element i are 2i + 1 and 2i + 2 [alg.heap.operations].
// Elements are not swapped: one is taken out, and the hole that it leaves travels.
#pragma once
#include <glassc/algorithm_base.h>

namespace std {

namespace __glassc {

// Raises the hole, no higher than `top`, until `value` belongs in it.
template <class Random, class T, class Compare>
GLASSC_CONSTEXPR20 void sift_up(Random heap, ptrdiff_t hole, ptrdiff_t top, T value, Compare& less) {
    for (ptrdiff_t parent; hole > top && less(*(heap + (parent = (hole - 1) >> 1)), value); hole = parent)
        *(heap + hole) = std::move(*(heap + parent));
    *(heap + hole) = std::move(value);
}

// Sinks the hole to a leaf first: `value` usually belongs near the bottom, so that saves comparisons.
template <class Random, class T, class Compare>
GLASSC_CONSTEXPR20 void sift_down(Random heap, ptrdiff_t hole, ptrdiff_t size, T value, Compare& less) {
    ptrdiff_t top = hole;
    for (ptrdiff_t child; (child = 2 * hole + 1) < size; hole = child) {
        if (child + 1 < size) child += !less(*(heap + (child + 1)), *(heap + child));
        *(heap + hole) = std::move(*(heap + child));
    }
    __glassc::sift_up(heap, hole, top, std::move(value), less);
}

// Moves the top of the heap to `outside`, and what was there into the heap.
template <class Random, class Compare>
GLASSC_CONSTEXPR20 void exchange_top(Random heap, ptrdiff_t size, Random outside, Compare& less) {
    value_of<Random> value = std::move(*outside);
    *outside = std::move(*heap);
    __glassc::sift_down(heap, 0, size, std::move(value), less);
}

} // namespace __glassc

template <class Random, class Compare = __glassc::by_less>
GLASSC_CONSTEXPR20 void push_heap(Random first, Random last, Compare less = {}) {
    __glassc::value_of<Random> value = std::move(*(last - 1));
    __glassc::sift_up(__glassc::unwrap(first), last - first - 1, 0, std::move(value), less);
}

template <class Random, class Compare = __glassc::by_less>
GLASSC_CONSTEXPR20 void pop_heap(Random first, Random last, Compare less = {}) {
    if (ptrdiff_t size = last - first - 1; size > 0)
        __glassc::exchange_top(__glassc::unwrap(first), size, __glassc::unwrap(last) - 1, less);
}

template <class Random, class Compare = __glassc::by_less>
GLASSC_CONSTEXPR20 void make_heap(Random first, Random last, Compare less = {}) {
    for (ptrdiff_t size = last - first, parent = size / 2 - 1; parent >= 0; --parent) {
        __glassc::value_of<Random> value = std::move(*(first + parent));
        __glassc::sift_down(__glassc::unwrap(first), parent, size, std::move(value), less);
    }
}

template <class Random, class Compare = __glassc::by_less>
GLASSC_CONSTEXPR20 void sort_heap(Random first, Random last, Compare less = {}) {
    for (ptrdiff_t size = last - first - 1; size > 0; --size) __glassc::exchange_top(first, size, first + size, less);
}

template <class Random, class Compare = __glassc::by_less>
GLASSC_CONSTEXPR20 Random is_heap_until(Random first, Random last, Compare less = {}) {
    for (ptrdiff_t child = 1; child < last - first; ++child)
        if (less(*(first + (child - 1) / 2), *(first + child))) return first + child;
    return last;
}

template <class Random, class Compare = __glassc::by_less>
GLASSC_CONSTEXPR20 bool is_heap(Random first, Random last, Compare less = {}) {
    return std::is_heap_until(first, last, less) == last;
}

} // namespace std
