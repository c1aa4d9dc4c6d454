// The nodes of lists, trees and hash tables, and the iterator that walks any of them.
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

// T is const for a const_iterator.
template <class Links, class T> struct node_iterator : __library_iterator {
    using iterator_category = typename Links::category;
    using value_type = __remove_cv(T);
    using difference_type = ptrdiff_t;
    using pointer = T*;
    using reference = T&;

    Links* links;

    node_iterator() noexcept : links() {}
    explicit node_iterator(const Links* links) noexcept : links(const_cast<Links*>(links)) {}
    template <class U, when<__is_same(const U, T)> = 0>
    node_iterator(const node_iterator<Links, U>& other) noexcept : links(other.links) {}

    T& operator*() const noexcept { return static_cast<value_node<Links, value_type>*>(links)->value; }
    T* operator->() const noexcept { return std::addressof(static_cast<value_node<Links, value_type>*>(links)->value); }
    node_iterator& operator++() noexcept {
        links = links->following();
        return *this;
    }
    node_iterator& operator--() noexcept {
        links = links->preceding();
        return *this;
    }
    node_iterator operator++(int) noexcept {
        node_iterator old = *this;
        links = links->following();
        return old;
    }
    node_iterator operator--(int) noexcept {
        node_iterator old = *this;
        links = links->preceding();
        return old;
    }
    friend bool operator==(node_iterator a, node_iterator b) noexcept { return a.links == b.links; }
    friend bool operator!=(node_iterator a, node_iterator b) noexcept { return a.links != b.links; }
};

} // namespace std::__glassc
