// What the containers have in common [container.requirements.general].
#pragma once
#include <glassc/algorithm_base.h>
#include <glassc/allocator_traits.h>
#include <glassc/iterator_adaptors.h>
#include <glassc/range_access.h>
#include <type_traits>
#if __cplusplus > 202002L
#include <glassc/portable/ranges/insertion.h>
#endif

#if __cplusplus >= 202002L
#include <glassc/common_since_20.h>
#include <glassc/erasure.h>
#endif

#define GLASSC_ELEMENT_TYPES(...) \
    using value_type = __VA_ARGS__; \
    using reference = value_type&; \
    using const_reference = const value_type&; \
    using pointer = value_type*; \
    using const_pointer = const value_type*; \
    using size_type = size_t; \
    using difference_type = ptrdiff_t;

// Compares two containers element by element.
#define GLASSC_LEXICOGRAPHIC_COMPARISONS(Element, parameters, ...) \
    template <GLASSC_UNWRAP parameters> \
    GLASSC_CONSTEXPR20 bool operator==(const __VA_ARGS__& a, const __VA_ARGS__& b) { \
        return __glassc::has_same_sequence(a, b, 0); \
    } \
    GLASSC_LEXICOGRAPHIC_ORDER(Element, parameters, __VA_ARGS__)
#if __cplusplus >= 202002L
#define GLASSC_LEXICOGRAPHIC_ORDER(Element, parameters, ...) \
    template <GLASSC_UNWRAP parameters> \
    constexpr __glassc::ordering_of<Element> operator<=>(const __VA_ARGS__& a, const __VA_ARGS__& b) { \
        return std::lexicographical_compare_three_way(a.begin(), a.end(), b.begin(), b.end(), \
                                                      __glassc::by_three_way()); \
    }
#else
#define GLASSC_LEXICOGRAPHIC_ORDER(Element, parameters, ...) \
    template <GLASSC_UNWRAP parameters> \
    GLASSC_CONSTEXPR20 bool operator<(const __VA_ARGS__& a, const __VA_ARGS__& b) { \
        return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end()); \
    } \
    GLASSC_DERIVED_COMPARISONS(parameters, __VA_ARGS__)
#endif

// The deduction guide and the free functions of vector, deque, list and forward_list.
#define GLASSC_SEQUENCE_GUIDE(name) \
    template <class Input, class A = allocator<__glassc::value_of<Input>>, __glassc::if_iterator<Input> = 0> \
    name(Input, Input, A = A()) -> name<__glassc::value_of<Input>, A>; \
    GLASSC_SINCE_23(GLASSC_SEQUENCE_RANGE_GUIDES(name))
#define GLASSC_SEQUENCE_FUNCTIONS(name) \
    GLASSC_LEXICOGRAPHIC_COMPARISONS(T, (class T, class A), name<T, A>) \
    GLASSC_SINCE_20(GLASSC_ERASURE((class T, class A), name<T, A>)) \
    GLASSC_SWAP((class T, class A), name<T, A>)

// The assignments and the swap of a container, which is where allocators may or may not change hands.
// The class provides allocator_, swap_contents(other), copy_elements(other) and move_elements(other).
#define GLASSC_ALLOCATOR_AWARE(name) \
    using allocator_type = Allocator; \
    GLASSC_CONSTEXPR20 Allocator get_allocator() const noexcept { return Allocator(allocator_); } \
    GLASSC_CONSTEXPR20 name& operator=(const name& other) { \
        if (this == std::addressof(other)) return *this; \
        if constexpr (__glassc::propagate_on_container_copy_assignment_of<Allocator>::value) { \
            if (allocator_ != other.allocator_) name discarded(std::move(*this)); \
            allocator_ = other.allocator_; \
        } \
        copy_elements(other); \
        return *this; \
    } \
    GLASSC_CONSTEXPR20 name& operator=(name&& other) noexcept(__glassc::always_takes_memory<Allocator>) { \
        if constexpr (!__glassc::always_takes_memory<Allocator>) \
            if (allocator_ != other.allocator_) return move_elements(other), other.clear(), *this; \
        name discarded(std::move(*this)); \
        swap_contents(other); \
        if constexpr (__glassc::propagate_on_container_move_assignment_of<Allocator>::value) \
            allocator_ = other.allocator_; \
        return *this; \
    } \
    GLASSC_CONSTEXPR20 void swap(name& other) noexcept { \
        swap_contents(other); \
        if constexpr (__glassc::propagate_on_container_swap_of<Allocator>::value) \
            std::swap(allocator_, other.allocator_); \
    }

// The same for a sequence, with what else follows from its assign(first, last) and insert(position, first, last).
#define GLASSC_SEQUENCE(name) \
private: \
    GLASSC_CONSTEXPR20 void copy_elements(const name& other) { assign(other.begin(), other.end()); } \
    GLASSC_CONSTEXPR20 void move_elements(name& other) { \
        assign(std::make_move_iterator(other.begin()), std::make_move_iterator(other.end())); \
    } \
\
public: \
    GLASSC_ALLOCATOR_AWARE(name) \
    GLASSC_CONSTEXPR20 name(name&& other, const __glassc::undeduced<Allocator>& allocator) : name(allocator) { \
        if (allocator_ == other.allocator_) swap_contents(other); \
        else move_elements(other); \
    } \
    GLASSC_CONSTEXPR20 name& operator=(initializer_list<value_type> values) { \
        return assign(values.begin(), values.end()), *this; \
    } \
    GLASSC_CONSTEXPR20 void assign(initializer_list<value_type> values) { assign(values.begin(), values.end()); }

// What a random-access iterator derives from its ++, --, +=, == and the difference of two.
#define GLASSC_RANDOM_ACCESS_STEPS(name) \
    GLASSC_CONSTEXPR20 name operator++(int) { \
        name old = *this; \
        ++*this; \
        return old; \
    } \
    GLASSC_CONSTEXPR20 name operator--(int) { \
        name old = *this; \
        --*this; \
        return old; \
    } \
    GLASSC_CONSTEXPR20 name& operator-=(ptrdiff_t count) { return *this += -count; } \
    friend GLASSC_CONSTEXPR20 name operator+(name position, ptrdiff_t count) { return position += count; } \
    friend GLASSC_CONSTEXPR20 name operator+(ptrdiff_t count, name position) { return position += count; } \
    friend GLASSC_CONSTEXPR20 name operator-(name position, ptrdiff_t count) { return position += -count; } \
    friend GLASSC_CONSTEXPR20 bool operator!=(const name& a, const name& b) { return !(a == b); } \
    friend GLASSC_CONSTEXPR20 bool operator<(const name& a, const name& b) { return a - b < 0; } \
    friend GLASSC_CONSTEXPR20 bool operator>(const name& a, const name& b) { return a - b > 0; } \
    friend GLASSC_CONSTEXPR20 bool operator<=(const name& a, const name& b) { return a - b <= 0; } \
    friend GLASSC_CONSTEXPR20 bool operator>=(const name& a, const name& b) { return a - b >= 0; } \
    GLASSC_SINCE_20(friend constexpr strong_ordering operator<=>(const name& a, const name& b) { return a - b <=> 0; })

namespace std::__glassc {

// No element is compared if the sizes differ, unless the container does not know its size.
template <class Container>
constexpr auto has_same_sequence(const Container& a, const Container& b, int) -> decltype(a.size() == b.size()) {
    return a.size() == b.size() && std::equal(a.begin(), a.end(), b.begin());
}
template <class Container> GLASSC_CONSTEXPR20 bool has_same_sequence(const Container& a, const Container& b, long) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end());
}

// T(args...), without the reach of a cast that the one-argument form has.
template <class T, class... Args> GLASSC_CONSTEXPR20 T make_value(Args&&... args) {
    static_assert(__is_constructible(T, Args && ...), "the arguments match no constructor of the element type");
    return T(std::forward<Args>(args)...);
}

// Yields one value over and over, so that "count copies of value" can be treated as a range.
template <class T> struct repeat_iterator : iterator<random_access_iterator_tag, T, ptrdiff_t, const T*, const T&> {
    const T* value;
    ptrdiff_t index;

    GLASSC_CONSTEXPR20 repeat_iterator(const T& value, size_t index) : value(std::addressof(value)), index(index) {}
    GLASSC_CONSTEXPR20 const T& operator*() const { return *value; }
    GLASSC_CONSTEXPR20 repeat_iterator& operator++() {
        ++index;
        return *this;
    }
    GLASSC_CONSTEXPR20 repeat_iterator& operator+=(ptrdiff_t count) {
        index += count;
        return *this;
    }
    GLASSC_CONSTEXPR20 ptrdiff_t operator-(repeat_iterator other) const { return index - other.index; }
    GLASSC_CONSTEXPR20 bool operator==(repeat_iterator other) const { return index == other.index; }
    GLASSC_CONSTEXPR20 bool operator!=(repeat_iterator other) const { return index != other.index; }
};

// For plain data, which outside a constant expression needs no constructor.
template <class From, class To> GLASSC_CONSTEXPR20 To* construct_copies_of(From* first, From* last, To* out) {
    if (!GLASSC_AT_RUN_TIME)
        for (From* next = first; next != last; ++next)
            ::new ((void*)(out + (next - first))) To(static_cast<From&&>(*next));
    else if (first != last) __builtin_memcpy((void*)out, first, (last - first) * sizeof(To));
    return out + (last - first);
}

// Constructs a Source from each element of a range, in raw memory. If one throws, destroys those already made.
template <class Source, class Allocator, class Input, class Output>
GLASSC_CONSTEXPR20 Output construct_range(Allocator& allocator, Input first, Input last, Output out) {
    if constexpr (is_default_allocator<Allocator> && copies_bytes<Input, Output> &&
                  __is_trivially_constructible(__remove_reference_t(decltype(*out)), Source)) {
        return __glassc::construct_copies_of(first, last, out);
    } else {
        Output start = out;
        try {
            for (; first != last; ++first, (void)++out)
                __glassc::construct_with(allocator, std::addressof(*out), static_cast<Source>(*first));
        } catch (...) {
            for (; start != out; ++start) __glassc::destroy_with(allocator, std::addressof(*start));
            throw;
        }
        return out;
    }
}

// assign(first, last) for a sequence that can grow at its end: overwrites the elements there are, then trims or appends.
template <class Sequence, class Input> GLASSC_CONSTEXPR20 void overwrite(Sequence& sequence, Input first, Input last) {
    auto position = sequence.begin();
    for (; position != sequence.end() && first != last; ++position, (void)++first) *position = *first;
    if (first == last) sequence.erase(position, sequence.end());
    else sequence.insert(sequence.end(), first, last);
}

} // namespace std::__glassc
