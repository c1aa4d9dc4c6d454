// The algorithms that keep equal elements in their order, by moving some aside into a buffer
// [stable.sort], [alg.merge], [alg.partitions].
#pragma once
#include <glassc/allocator.h>
#include <glassc/searching.h>
#include <glassc/sorting.h>

namespace std {

namespace __glassc {

template <class T> struct side_buffer {
    size_t capacity;
    T* first;
    T* last;

    explicit side_buffer(size_t capacity) : capacity(capacity), first(allocator<T>().allocate(capacity)), last(first) {}
    side_buffer(const side_buffer&) = delete;
    ~side_buffer() {
        clear();
        allocator<T>().deallocate(first, capacity);
    }

    void push(T&& value) {
        ::new ((void*)last) T(std::move(value));
        ++last;
    }
    void clear() {
        while (last != first) (--last)->~T();
    }
};

// Moves the first run aside, then merges forwards. The output never catches up with the second run.
template <class Iterator, class T, class Compare>
void merge_runs(Iterator out, Iterator middle, Iterator last, side_buffer<T>& buffer, Compare& less) {
    for (Iterator next = out; next != middle; ++next) buffer.push(std::move(*next));
    for (T* aside = buffer.first; aside != buffer.last; ++out) {
        if (middle != last && less(*middle, *aside)) *out = std::move(*middle), (void)++middle;
        else *out = std::move(*aside++);
    }
    buffer.clear();
}

template <class Random, class T, class Compare>
void merge_sort(Random first, Random last, side_buffer<T>& buffer, Compare& less) {
    if (last - first <= small_piece) return __glassc::insertion_sort(first, last, less);
    Random middle = first + (last - first) / 2;
    __glassc::merge_sort(first, middle, buffer, less);
    __glassc::merge_sort(middle, last, buffer, less);
    __glassc::merge_runs(first, middle, last, buffer, less);
}

} // namespace __glassc

template <class Random, class Compare = __glassc::by_less>
void stable_sort(Random first, Random last, Compare less = {}) {
    __glassc::side_buffer<__glassc::value_of<Random>> buffer((last - first) / 2);
    __glassc::merge_sort(__glassc::unwrap(first), __glassc::unwrap(last), buffer, less);
}

template <class Bidirectional, class Compare = __glassc::by_less>
void inplace_merge(Bidirectional first, Bidirectional middle, Bidirectional last, Compare less = {}) {
    __glassc::side_buffer<__glassc::value_of<Bidirectional>> buffer(std::distance(first, middle));
    __glassc::merge_runs(first, middle, last, buffer, less);
}

template <class Bidirectional, class Predicate>
Bidirectional stable_partition(Bidirectional first, Bidirectional last, Predicate matches) {
    Bidirectional out = first = std::find_if_not(first, last, matches);
    if (first == last) return last;
    __glassc::side_buffer<__glassc::value_of<Bidirectional>> rejected(std::distance(first, last));
    for (rejected.push(std::move(*first)); ++first != last;) {
        if (matches(*first)) *out = std::move(*first), (void)++out;
        else rejected.push(std::move(*first));
    }
    std::move(rejected.first, rejected.last, out);
    return out;
}

} // namespace std
