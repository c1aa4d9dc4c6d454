// The nodes of lists, trees and hash tables, and the iterators that walk them.
#pragma once
#include <glassc/container.h>

namespace std::__glassc {

// Links say how nodes are joined: they have a `category`, following(), and perhaps preceding().
// A node is never constructed as a whole, only its value is.
template <class Links, class T> struct value_node : Links {
    T value;
};

struct forward_links {
    using category = forward_iterator_tag;

    forward_links* next;

    forward_links* following() const noexcept { return next; }
};

template <class Allocator, class... Args>
typename Allocator::value_type* make_node(Allocator& allocator, Args&&... args) {
    auto* made = allocator.allocate(1);
    try {
        __glassc::construct_with(allocator, std::addressof(made->value), std::forward<Args>(args)...);
    } catch (...) {
        allocator.deallocate(made, 1);
        throw;
    }
    return made;
}

template <class Allocator, class Links> void drop_node(Allocator& allocator, Links* links) noexcept {
    auto* dropped = static_cast<typename Allocator::value_type*>(links);
    __glassc::destroy_with(allocator, std::addressof(dropped->value));
    allocator.deallocate(dropped, 1);
}

} // namespace std::__glassc

// The members of an iterator over nodes. Its class has libstdc++'s name, which is part of the symbols that take one.
#define GLASSC_NODE_ITERATOR(name, Links, Element) \
    using iterator_category = typename Links::category; \
    using value_type = T; \
    using difference_type = ptrdiff_t; \
    using pointer = Element*; \
    using reference = Element&; \
\
    Links* links; \
\
    name() noexcept : links() {} \
    explicit name(const Links* links) noexcept : links(const_cast<Links*>(links)) {} \
\
    reference operator*() const noexcept { return static_cast<__glassc::value_node<Links, T>*>(links)->value; } \
    pointer operator->() const noexcept { \
        return __builtin_addressof(static_cast<__glassc::value_node<Links, T>*>(links)->value); \
    } \
    GLASSC_NODE_STEP(name, ++, following) \
    friend bool operator==(name a, name b) noexcept { return a.links == b.links; } \
    friend bool operator!=(name a, name b) noexcept { return a.links != b.links; }

#define GLASSC_NODE_STEP(name, op, neighbour) \
    name& operator op() noexcept { return links = links->neighbour(), *this; } \
    name operator op(int) noexcept { \
        name old = *this; \
        links = links->neighbour(); \
        return old; \
    }

// A container's two iterators. `extra` adds to the members of each, given its name.
#define GLASSC_NODE_ITERATORS(prefix, Links, extra) \
    template <class T> struct prefix##_iterator { \
        GLASSC_NODE_ITERATOR(prefix##_iterator, Links, T) \
        extra(prefix##_iterator) \
    }; \
    template <class T> struct prefix##_const_iterator { \
        GLASSC_NODE_ITERATOR(prefix##_const_iterator, Links, const T) \
        extra(prefix##_const_iterator) \
        prefix##_const_iterator(const prefix##_iterator<T>& other) noexcept : links(other.links) {} \
    };
#define GLASSC_ONE_WAY(name)
#define GLASSC_TWO_WAYS(name) GLASSC_NODE_STEP(name, --, preceding)
