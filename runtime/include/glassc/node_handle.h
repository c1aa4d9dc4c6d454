// Owns a node that was extracted from an associative container [container.node].
#pragma once
#include <glassc/node.h>

namespace std::__glassc {

template <class Key, class Value, class Node, class Allocator> class node_handle {
    template <class> friend class associative;

    Node* node_ = nullptr;
    Allocator allocator_;

    // A reference, so that the {0, {}} in map.insert({0, {}}) cannot be taken for a handle.
    node_handle(Node& node, const Allocator& allocator) : node_(&node), allocator_(allocator) {}

public:
    using key_type = Key;
    using value_type = Value;
    using allocator_type = Allocator;

    node_handle() = default;
    node_handle(node_handle&& other) noexcept : allocator_(other.allocator_) { std::swap(node_, other.node_); }
    ~node_handle() { drop_value(); }
    node_handle& operator=(node_handle&& other) noexcept {
        if (this == &other) return *this;
        drop_value();
        std::swap(node_, other.node_);
        allocator_ = other.allocator_;
        return *this;
    }

    bool empty() const noexcept { return !node_; }
    explicit operator bool() const noexcept { return node_; }
    Allocator get_allocator() const { return allocator_; }
    Value& value() const { return node_->value; }
    Key& key() const { return const_cast<Key&>(node_->value.first); }
    auto& mapped() const { return node_->value.second; }
    void swap(node_handle& other) noexcept { std::swap(*this, other); }

private:
    void drop_value() noexcept {
        if (!node_) return;
        rebound<Allocator, Node> allocator(allocator_);
        __glassc::drop_node(allocator, node_);
        node_ = nullptr;
    }
};

template <class Iterator, class Handle> struct insert_return {
    Iterator position;
    bool inserted;
    Handle node;
};

} // namespace std::__glassc
