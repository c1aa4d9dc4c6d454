// The algorithms that keep equal elements in their order, by moving some aside into a buffer
// [stable.sort], [alg.merge], [alg.partitions]. Each makes the moves that g++'s does, which a program can watch.
#pragma once
#include <glassc/rearranging.h>
#include <glassc/reference_wrapper.h>
#include <glassc/sorting.h>
#include <glassc/temporary_buffer.h>

namespace std {

namespace __glassc {

// As many objects as memory allows, up to the number wanted. They come into being by handing one value along.
template <class T> struct side_buffer {
    T* first;
    ptrdiff_t size;

    template <class Iterator> side_buffer(Iterator lender, ptrdiff_t wanted) : side_buffer(wanted) {
        if (size == 0 || __is_trivially_constructible(T)) return;
        ::new ((void*)first) T(std::move(*lender));
        for (made_ = 1; made_ < size; ++made_) ::new ((void*)(first + made_)) T(std::move(first[made_ - 1]));
        *lender = std::move(first[size - 1]);
    }
    side_buffer(const side_buffer&) = delete;
    ~side_buffer() {
        for (ptrdiff_t index = 0; index < made_; ++index) first[index].~T();
        ::operator delete(first, size * sizeof(T));
    }

private:
    explicit side_buffer(ptrdiff_t wanted) {
        auto [block, count] = std::get_temporary_buffer<T>(wanted);
        first = block, size = count;
    }

    ptrdiff_t made_ = 0;
};

// Merges until one run ends, and leaves the rest of the other to the caller.
template <class A, class B, class Output, class Compare>
Output interleave(A& a, A a_last, B& b, B b_last, Output out, Compare& less) {
    for (; a != a_last && b != b_last; ++out) {
        if (less(*b, *a)) *out = std::move(*b), (void)++b;
        else *out = std::move(*a), (void)++a;
    }
    return out;
}

// Merges two neighbouring runs. The shorter goes aside; if it does not fit, the task is halved by a rotation.
template <class Iterator, class T, class Compare>
void merge_runs(Iterator first, Iterator middle, Iterator last, side_buffer<T>& buffer, Compare& less) {
    ptrdiff_t left = std::distance(first, middle), right = std::distance(middle, last);
    if (left == 0 || right == 0) return;
    T* aside = buffer.first;
    if (left <= right && left <= buffer.size) {
        T* aside_last = std::move(first, middle, aside);
        Iterator out = __glassc::interleave(aside, aside_last, middle, last, first, less);
        std::move(aside, aside_last, out);
    } else if (right <= buffer.size) {
        T* aside_last = std::move(middle, last, aside);
        while (aside != aside_last && first != middle) {
            if (Iterator back = std::prev(middle); less(aside_last[-1], *back)) *--last = std::move(*(middle = back));
            else *--last = std::move(*--aside_last);
        }
        std::move_backward(aside, aside_last, last);
    } else if (left + right == 2) {
        if (less(*middle, *first)) swap(*first, *middle);
    } else {
        Iterator low = std::next(first, left / 2), high = std::next(middle, right / 2);
        // The comparison may take its operands as mutable.
        if (left > right) high = std::partition_point(middle, last, [&](auto&& each) { return less(each, *low); });
        else low = std::partition_point(first, middle, [&](auto&& each) { return !less(*high, each); });
        middle = std::rotate(low, middle, high);
        __glassc::merge_runs(first, low, middle, buffer, less);
        __glassc::merge_runs(middle, high, last, buffer, less);
    }
}

// Merges each two runs of `width` elements into `out`.
template <class Random, class Output, class Compare>
void merge_pass(Random first, Random last, Output out, ptrdiff_t width, Compare& less) {
    while (first != last) {
        Random middle = first + std::min<ptrdiff_t>(width, last - first), second = middle;
        Random end = middle + std::min<ptrdiff_t>(width, last - middle);
        out = __glassc::interleave(first, middle, second, end, out, less);
        out = std::move(second, end, std::move(first, middle, out));
        first = end;
    }
}

// Sorts short runs by insertion, and then merges them into the buffer and back, from the bottom up.
template <class Random, class T, class Compare> void sort_through(Random first, Random last, T* buffer, Compare& less) {
    ptrdiff_t size = last - first, width = 7;
    for (ptrdiff_t start = 0; start < size; start += width)
        __glassc::insertion_sort(first + start, first + std::min(start + width, size), less);
    for (; width < size; width *= 4) {
        __glassc::merge_pass(first, last, buffer, width, less);
        __glassc::merge_pass(buffer, buffer + size, first, 2 * width, less);
    }
}

template <class Random, class T, class Compare>
void merge_sort(Random first, Random last, side_buffer<T>& buffer, Compare& less) {
    if (last - first < 2) return;
    Random middle = first + (last - first + 1) / 2;
    if (middle - first <= buffer.size) {
        __glassc::sort_through(first, middle, buffer.first, less);
        __glassc::sort_through(middle, last, buffer.first, less);
    } else {
        __glassc::merge_sort(first, middle, buffer, less);
        __glassc::merge_sort(middle, last, buffer, less);
    }
    __glassc::merge_runs(first, middle, last, buffer, less);
}

// The first element is known not to match.
template <class Iterator, class T, class Predicate>
Iterator partition_through(Iterator first, Iterator last, side_buffer<T>& buffer, Predicate& matches) {
    ptrdiff_t size = std::distance(first, last);
    if (size <= 1) return first;
    if (size > buffer.size) {
        Iterator middle = std::next(first, size / 2), rest = middle;
        Iterator low = __glassc::partition_through(first, middle, buffer, matches);
        while (rest != last && matches(*rest)) ++rest;
        return std::rotate(low, middle, __glassc::partition_through(rest, last, buffer, matches));
    }
    Iterator out = first;
    T* rejected = buffer.first;
    for (*rejected++ = std::move(*first); ++first != last;) {
        if (matches(*first)) *out = std::move(*first), (void)++out;
        else *rejected++ = std::move(*first);
    }
    std::move(buffer.first, rejected, out);
    return out;
}

} // namespace __glassc

template <class Random, class Compare = __glassc::by_less>
void stable_sort(Random first, Random last, Compare less = {}) {
    if (first == last) return;
    __glassc::side_buffer<__glassc::value_of<Random>> buffer(first, (last - first + 1) / 2);
    __glassc::merge_sort(__glassc::unwrap(first), __glassc::unwrap(last), buffer, less);
}

template <class Bidirectional, class Compare = __glassc::by_less>
void inplace_merge(Bidirectional first, Bidirectional middle, Bidirectional last, Compare less = {}) {
    ptrdiff_t shorter = std::min<ptrdiff_t>(std::distance(first, middle), std::distance(middle, last));
    if (shorter == 0) return;
    __glassc::side_buffer<__glassc::value_of<Bidirectional>> buffer(first, shorter);
    __glassc::merge_runs(first, middle, last, buffer, less);
}

template <class Bidirectional, class Predicate>
Bidirectional stable_partition(Bidirectional first, Bidirectional last, Predicate matches) {
    while (first != last && matches(*first)) ++first;
    if (first == last) return last;
    __glassc::side_buffer<__glassc::value_of<Bidirectional>> buffer(first, std::distance(first, last));
    return __glassc::partition_through(first, last, buffer, matches);
}

} // namespace std
