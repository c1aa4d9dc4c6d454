// What the containers have in common [container.requirements.general].
#pragma once
#include <glassc/algorithm_base.h>
#include <glassc/allocator_traits.h>
#include <glassc/iterator_adaptors.h>
#include <glassc/range_access.h>
#include <type_traits>

#define GLASSC_ELEMENT_TYPES(...) \
    using value_type = __VA_ARGS__; \
    using reference = value_type&; \
    using const_reference = const value_type&; \
    using pointer = value_type*; \
    using const_pointer = const value_type*; \
    using size_type = size_t; \
    using difference_type = ptrdiff_t;

// Compares two containers element by element.
#define GLASSC_LEXICOGRAPHIC_COMPARISONS(parameters, ...) \
    template <GLASSC_UNWRAP parameters> bool operator==(const __VA_ARGS__& a, const __VA_ARGS__& b) { \
        return __glassc::has_same_sequence(a, b, 0); \
    } \
    template <GLASSC_UNWRAP parameters> bool operator<(const __VA_ARGS__& a, const __VA_ARGS__& b) { \
        return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end()); \
    } \
    GLASSC_DERIVED_COMPARISONS(parameters, __VA_ARGS__)

// The deduction guide and the free functions of vector, deque, list and forward_list.
#define GLASSC_SEQUENCE_GUIDE(name) \
    template <class Input, class A = allocator<__glassc::value_of<Input>>, __glassc::if_iterator<Input> = 0> \
    name(Input, Input, A = A()) -> name<__glassc::value_of<Input>, A>;
#define GLASSC_SEQUENCE_FUNCTIONS(name) \
    GLASSC_LEXICOGRAPHIC_COMPARISONS((class T, class A), name<T, A>) \
    GLASSC_SWAP((class T, class A), name<T, A>)

// The assignments and the swap of a container, which is where allocators may or may not change hands.
// The class provides allocator_, swap_contents(other), copy_elements(other) and move_elements(other).
#define GLASSC_ALLOCATOR_AWARE(name) \
    using allocator_type = Allocator; \
    Allocator get_allocator() const noexcept { return Allocator(allocator_); } \
    name& operator=(const name& other) { \
        if (this == std::addressof(other)) return *this; \
        if constexpr (__glassc::propagate_on_container_copy_assignment_of<Allocator>::value) { \
            if (allocator_ != other.allocator_) name discarded(std::move(*this)); \
            allocator_ = other.allocator_; \
        } \
        copy_elements(other); \
        return *this; \
    } \
    name& operator=(name&& other) noexcept(__glassc::always_takes_memory<Allocator>) { \
        if constexpr (!__glassc::always_takes_memory<Allocator>) \
            if (allocator_ != other.allocator_) return move_elements(other), other.clear(), *this; \
        name discarded(std::move(*this)); \
        swap_contents(other); \
        if constexpr (__glassc::propagate_on_container_move_assignment_of<Allocator>::value) \
            allocator_ = other.allocator_; \
        return *this; \
    } \
    void swap(name& other) noexcept { \
        swap_contents(other); \
        if constexpr (__glassc::propagate_on_container_swap_of<Allocator>::value) \
            std::swap(allocator_, other.allocator_); \
    }

// The same for a sequence, with what else follows from its assign(first, last) and insert(position, first, last).
#define GLASSC_SEQUENCE(name) \
private: \
    void copy_elements(const name& other) { assign(other.begin(), other.end()); } \
    void move_elements(name& other) { \
        assign(std::make_move_iterator(other.begin()), std::make_move_iterator(other.end())); \
    } \
\
public: \
    GLASSC_ALLOCATOR_AWARE(name) \
    name(name&& other, const __glassc::undeduced<Allocator>& allocator) : name(allocator) { \
        if (allocator_ == other.allocator_) swap_contents(other); \
        else move_elements(other); \
    } \
    name& operator=(initializer_list<value_type> values) { return assign(values.begin(), values.end()), *this; } \
    void assign(initializer_list<value_type> values) { assign(values.begin(), values.end()); }

// What a random-access iterator derives from its ++, --, +=, == and the difference of two.
#define GLASSC_RANDOM_ACCESS_STEPS(name) \
    name operator++(int) { \
        name old = *this; \
        ++*this; \
        return old; \
    } \
    name operator--(int) { \
        name old = *this; \
        --*this; \
        return old; \
    } \
    name& operator-=(ptrdiff_t count) { return *this += -count; } \
    friend name operator+(name position, ptrdiff_t count) { return position += count; } \
    friend name operator+(ptrdiff_t count, name position) { return position += count; } \
    friend name operator-(name position, ptrdiff_t count) { return position += -count; } \
    friend bool operator!=(const name& a, const name& b) { return !(a == b); } \
    friend bool operator<(const name& a, const name& b) { return a - b < 0; } \
    friend bool operator>(const name& a, const name& b) { return a - b > 0; } \
    friend bool operator<=(const name& a, const name& b) { return a - b <= 0; } \
    friend bool operator>=(const name& a, const name& b) { return a - b >= 0; }

namespace std::__glassc {

template <class T> using undeduced = typename enable_if<true, T>::type;

// No element is compared if the sizes differ, unless the container does not know its size.
template <class Container>
constexpr auto has_same_sequence(const Container& a, const Container& b, int) -> decltype(a.size() == b.size()) {
    return a.size() == b.size() && std::equal(a.begin(), a.end(), b.begin());
}
template <class Container> bool has_same_sequence(const Container& a, const Container& b, long) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end());
}

// T(args...), without the reach of a cast that the one-argument form has.
template <class T, class... Args> T make_value(Args&&... args) {
    static_assert(__is_constructible(T, Args && ...), "the arguments match no constructor of the element type");
    return T(std::forward<Args>(args)...);
}

// Yields one value over and over, so that "count copies of value" can be treated as a range.
template <class T> struct repeat_iterator : iterator<random_access_iterator_tag, T, ptrdiff_t, const T*, const T&> {
    const T* value;
    ptrdiff_t index;

    repeat_iterator(const T& value, size_t index) : value(std::addressof(value)), index(index) {}
    const T& operator*() const { return *value; }
    repeat_iterator& operator++() {
        ++index;
        return *this;
    }
    repeat_iterator& operator+=(ptrdiff_t count) {
        index += count;
        return *this;
    }
    ptrdiff_t operator-(repeat_iterator other) const { return index - other.index; }
    bool operator==(repeat_iterator other) const { return index == other.index; }
    bool operator!=(repeat_iterator other) const { return index != other.index; }
};

// Constructs a Source from each element of a range, in raw memory. If one throws, destroys those already made.
template <class Source, class Allocator, class Input, class Output>
Output construct_range(Allocator& allocator, Input first, Input last, Output out) {
    if constexpr (is_default_allocator<Allocator> && copies_bytes<Input, Output> &&
                  __is_trivially_constructible(__remove_reference_t(decltype(*out)), Source)) {
        return std::copy(first, last, out);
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
template <class Sequence, class Input> void overwrite(Sequence& sequence, Input first, Input last) {
    auto position = sequence.begin();
    for (; position != sequence.end() && first != last; ++position, (void)++first) *position = *first;
    if (first == last) sequence.erase(position, sequence.end());
    else sequence.insert(sequence.end(), first, last);
}

} // namespace std::__glassc
