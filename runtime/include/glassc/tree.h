// The red-black tree under map, set, multimap and multiset. Stepping and rebalancing do not depend on
// the element type, and are in libstdc++.so.
//
// The header node serves as end(): its parent is the root, its left the first node, its right the last.
#pragma once
#include <glassc/associative.h>

#define __cpp_lib_generic_associative_lookup 201304L

namespace std::__glassc {

struct tree_links {
    using category = bidirectional_iterator_tag;

    int is_black;
    tree_links* parent;
    tree_links* left;
    tree_links* right;

    tree_links* following() noexcept __asm__("_ZSt18_Rb_tree_incrementPSt18_Rb_tree_node_base");
    tree_links* preceding() noexcept __asm__("_ZSt18_Rb_tree_decrementPSt18_Rb_tree_node_base");
};

void insert_and_rebalance(bool as_left, tree_links* added, tree_links* parent, tree_links& header) noexcept
    __asm__("_ZSt29_Rb_tree_insert_and_rebalancebPSt18_Rb_tree_node_baseS0_RS_");
tree_links* unlink_and_rebalance(tree_links* removed, tree_links& header) noexcept
    __asm__("_ZSt28_Rb_tree_rebalance_for_erasePSt18_Rb_tree_node_baseRS_");

} // namespace std::__glassc

namespace std {
GLASSC_NODE_ITERATORS(_Rb_tree, __glassc::tree_links, GLASSC_TWO_WAYS)
} // namespace std

namespace std::__glassc {

// The part of a tree that knows nothing of its elements.
struct tree_shape {
    tree_links header = {0, nullptr, &header, &header};
    size_t size = 0;

    void reset() noexcept {
        header.parent = nullptr;
        header.left = header.right = &header;
        size = 0;
    }

    // Takes the nodes of another tree, forgetting its own.
    void take_nodes(tree_shape& other) noexcept {
        if (!other.header.parent) return reset();
        *this = other;
        header.parent->parent = &header;
        other.reset();
    }

    // A new node always becomes a leaf.
    void add_leaf(tree_links* parent, bool as_left, tree_links* added) noexcept {
        insert_and_rebalance(as_left, added, parent, header);
        ++size;
    }

    // Takes the tree apart: cuts off a leaf, the rightmost first. header.right is where the search resumes.
    tree_links* cut_leaf() noexcept {
        if (!header.parent) return nullptr;
        tree_links* leaf = header.right;
        while (leaf->right || leaf->left) leaf = leaf->right ? leaf->right : leaf->left;
        tree_links* parent = header.right = leaf->parent;
        (parent == &header ? header.parent : parent->right == leaf ? parent->right : parent->left) = nullptr;
        return leaf;
    }
};

template <class Pair, class Compare> struct compare_keys {
    Compare less;

    bool operator()(const Pair& a, const Pair& b) const { return less(a.first, b.first); }
};

// Value is Key for a set, and pair<const Key, Mapped> for a map.
template <class Key, class Value, class Compare, class Allocator, bool Unique> class tree {
protected:
    using node_links = tree_links;
    using stored_node = value_node<node_links, Value>;
    static constexpr bool has_unique_keys = Unique;
    static constexpr bool is_ordered = true;

    [[no_unique_address]] rebound<Allocator, stored_node> allocator_;
    Compare less_;

public:
    tree_shape shape_; // Of another access, since g++'s tree is not standard-layout.

    GLASSC_ELEMENT_TYPES(Value)
    using key_type = Key;
    using key_compare = Compare;
    using value_compare = conditional_t<__is_same(Key, Value), Compare, compare_keys<Value, Compare>>;
    using const_iterator = _Rb_tree_const_iterator<Value>;
    using iterator = conditional_t<__is_same(Key, Value), const_iterator, _Rb_tree_iterator<Value>>;

    tree() noexcept(__is_nothrow_constructible(Compare)) : less_() {}
    explicit tree(const Compare& less, const Allocator& allocator = Allocator()) : allocator_(allocator), less_(less) {}
    explicit tree(const Allocator& allocator) : allocator_(allocator), less_() {}
    template <class Input, if_iterator<Input> = 0> tree(Input first, Input last) : tree() {
        insert_between(first, last);
    }
    template <class Input, if_iterator<Input> = 0>
    tree(Input first, Input last, const Compare& less, const Allocator& allocator = Allocator())
        : tree(less, allocator) {
        insert_between(first, last);
    }
    template <class Input, if_iterator<Input> = 0>
    tree(Input first, Input last, const Allocator& allocator) : tree(first, last, Compare(), allocator) {}
    tree(initializer_list<Value> values, const Compare& less = Compare(), const Allocator& allocator = Allocator())
        : tree(values.begin(), values.end(), less, allocator) {}
    tree(initializer_list<Value> values, const Allocator& allocator) : tree(values, Compare(), allocator) {}
    tree(const tree& other) : tree(other.less_, __glassc::allocator_for_copy(other.get_allocator())) {
        copy_nodes(other, nullptr);
    }
    tree(tree&& other) noexcept(__is_nothrow_constructible(Compare, const Compare&))
        : allocator_(std::move(other.allocator_)), less_(other.less_) {
        shape_.take_nodes(other.shape_);
    }
    ~tree() { drop_subtree(shape_.header.parent); }

    GLASSC_ALLOCATOR_AWARE(tree)

    iterator begin() noexcept { return iterator(shape_.header.left); }
    iterator end() noexcept { return iterator(&shape_.header); }
    const_iterator begin() const noexcept { return const_iterator(shape_.header.left); }
    const_iterator end() const noexcept { return const_iterator(&shape_.header); }
    GLASSC_REVERSIBLE_RANGE()

    bool empty() const noexcept { return shape_.size == 0; }
    size_t size() const noexcept { return shape_.size; }
    Compare key_comp() const { return less_; }
    value_compare value_comp() const { return value_compare{less_}; }

    void clear() noexcept {
        drop_subtree(shape_.header.parent);
        shape_.reset();
    }

// The lookups take a Key, or anything comparable with one if Compare is transparent.
#define GLASSC_SEARCHES(prefix, Probe, Iterator, qualifier) \
    prefix Iterator find(const Probe& key) qualifier { return Iterator(first_equal(key)); } \
    prefix Iterator lower_bound(const Probe& key) qualifier { return Iterator(first_not_before(key)); } \
    prefix Iterator upper_bound(const Probe& key) qualifier { return Iterator(first_after(key)); } \
    prefix pair<Iterator, Iterator> equal_range(const Probe& key) qualifier { \
        auto [first, last] = equals(key); \
        return {Iterator(first), Iterator(last)}; \
    }
#define GLASSC_IF_TRANSPARENT template <class Probe, class C = Compare, class = typename C::is_transparent>
    GLASSC_SEARCHES(, Key, iterator, )
    GLASSC_SEARCHES(, Key, const_iterator, const)
    GLASSC_SEARCHES(GLASSC_IF_TRANSPARENT, Probe, iterator, )
    GLASSC_SEARCHES(GLASSC_IF_TRANSPARENT, Probe, const_iterator, const)
    size_t count(const Key& key) const { return count_equal(key); }
    GLASSC_IF_TRANSPARENT size_t count(const Probe& key) const { return count_equal(key); }
#if __cplusplus >= 202002L
    bool contains(const Key& key) const { return first_equal(key) != &shape_.header; }
    GLASSC_IF_TRANSPARENT bool contains(const Probe& key) const { return first_equal(key) != &shape_.header; }
#endif
#undef GLASSC_IF_TRANSPARENT
#undef GLASSC_SEARCHES

protected:
    // Where a key belongs: under `parent`, unless the container may have it only once and does.
    struct key_slot {
        node_links* parent;
        bool is_left;
        node_links* existing;
    };

    static const Key& key_of(const node_links* links) {
        if constexpr (__is_same(Key, Value)) return static_cast<const stored_node*>(links)->value;
        else return static_cast<const stored_node*>(links)->value.first;
    }

    // A comparison may count its calls, so every search makes the ones that g++'s does.
    key_slot locate(const Key& key) {
        node_links* parent = &shape_.header;
        bool is_left = true;
        for (node_links* links = parent->parent; links; links = is_left ? links->left : links->right)
            parent = links, is_left = less_(key, key_of(links));
        if (Unique && !(is_left && parent == shape_.header.left)) {
            node_links* before = is_left ? parent->preceding() : parent;
            if (!less_(key_of(before), key)) return {nullptr, false, before};
        }
        return under(parent, key);
    }

    // Takes constant time if the key belongs just before the hint, or just after it.
    key_slot locate(const_iterator hint, const Key& key) {
        node_links *position = hint.links, &header = shape_.header;
        if (position == &header)
            return !empty() && may_precede(key_of(header.right), key) ? under(header.right, key) : locate(key);
        if (may_precede(key, key_of(position))) {
            if (position == header.left) return {position, true, nullptr};
            node_links* before = position->preceding();
            return may_precede(key_of(before), key) ? between(before, position, key) : locate(key);
        }
        if (Unique && !less_(key_of(position), key)) return {nullptr, false, position};
        if (position == header.right) return under(position, key);
        node_links* after = position->following();
        if (may_precede(key, key_of(after))) return between(position, after, key);
        return Unique ? locate(key) : before_equals(key);
    }

    // The search of a map that makes an element only if it has none: `parent` is then a hint for `settle`.
    key_slot probe(const Key& key) {
        node_links* position = first_not_before(key);
        return {position, false, position == &shape_.header || less_(key, key_of(position)) ? nullptr : position};
    }
    key_slot settle(key_slot probed, const stored_node* made) { return locate(const_iterator(probed.parent), key_of(made)); }

    void link(key_slot slot, stored_node* added) noexcept { shape_.add_leaf(slot.parent, slot.is_left, added); }

    void unlink(node_links* removed) noexcept {
        unlink_and_rebalance(removed, shape_.header);
        --shape_.size;
    }

    template <class Input> void insert_between(Input first, Input last, tree* spares = nullptr) {
        for (; first != last; ++first) {
            if constexpr (__is_same(value_of<Input>, Value)) {
                key_slot slot = locate(end(), __glassc::key_in<Key, Value>(*first));
                if (!slot.existing) link(slot, recycled_node(spares, *first));
            } else {
                held_node<decltype(allocator_)> made{allocator_, __glassc::make_node(allocator_, *first)};
                key_slot slot = locate(end(), key_of(made.node));
                if (!slot.existing) link(slot, made.release());
            }
        }
    }

    void assign_list(initializer_list<Value> values) {
        tree spares(std::move(*this));
        insert_between(values.begin(), values.end(), &spares);
    }

    size_t erase_key(const Key& key) {
        size_t old_size = shape_.size;
        auto [first, last] = equals(key);
        erase_range(first, last);
        return old_size - shape_.size;
    }

    void erase_range(node_links* first, node_links* last) noexcept {
        if (first == shape_.header.left && last == &shape_.header) return clear();
        while (first != last) {
            node_links* erased = first;
            first = first->following();
            unlink(erased);
            __glassc::drop_node(allocator_, erased);
        }
    }

private:
    bool may_precede(const Key& earlier, const Key& later) const {
        return Unique ? less_(earlier, later) : !less_(later, earlier);
    }

    key_slot under(node_links* parent, const Key& key) const {
        return {parent, parent == &shape_.header || less_(key, key_of(parent)), nullptr};
    }

    // One of two neighbours has room for a leaf.
    key_slot between(node_links* before, node_links* after, const Key& key) const {
        return before->right ? key_slot{after, true, nullptr} : under(before, key);
    }

    key_slot before_equals(const Key& key) {
        node_links* parent = &shape_.header;
        for (node_links* links = parent->parent; links; links = less_(key_of(links), key) ? links->right : links->left)
            parent = links;
        return {parent, !less_(key_of(parent), key), nullptr};
    }

    node_links* end_links() const { return const_cast<node_links*>(&shape_.header); }

    // These search the subtree `links`, and give `found` if it has no such node.
    template <class Probe> node_links* first_not_before(const Probe& key, node_links* links, node_links* found) const {
        while (links) {
            if (less_(key_of(links), key)) links = links->right;
            else found = links, links = links->left;
        }
        return found;
    }
    template <class Probe> node_links* first_after(const Probe& key, node_links* links, node_links* found) const {
        while (links) {
            if (less_(key, key_of(links))) found = links, links = links->left;
            else links = links->right;
        }
        return found;
    }
    template <class Probe> node_links* first_not_before(const Probe& key) const {
        return first_not_before(key, shape_.header.parent, end_links());
    }
    template <class Probe> node_links* first_after(const Probe& key) const {
        return first_after(key, shape_.header.parent, end_links());
    }

    struct node_range {
        node_links *first, *last;
    };

    // The two searches go together as far as the first equal key.
    node_range equals(const Key& key) const {
        node_links* after = end_links();
        for (node_links* links = after->parent; links;) {
            if (less_(key_of(links), key)) {
                links = links->right;
            } else if (less_(key, key_of(links))) {
                after = links, links = links->left;
            } else {
                after = first_after(key, links->right, after);
                return {first_not_before(key, links->left, links), after};
            }
        }
        return {after, after};
    }
    template <class Probe> node_range equals(const Probe& key) const {
        node_links *first = first_not_before(key), *last = first;
        while (last != &shape_.header && !less_(key, key_of(last))) last = last->following();
        return {first, last};
    }

    template <class Probe> const node_links* first_equal(const Probe& key) const {
        const node_links* found = first_not_before(key);
        return found == &shape_.header || less_(key, key_of(found)) ? &shape_.header : found;
    }

    template <class Probe> size_t count_equal(const Probe& key) const {
        if constexpr (Unique && __is_same(Probe, Key)) return first_equal(key) != &shape_.header;
        auto [first, last] = equals(key);
        return std::distance(const_iterator(first), const_iterator(last));
    }

    void drop_subtree(node_links* links) noexcept {
        while (links) {
            drop_subtree(links->right);
            node_links* left = links->left;
            __glassc::drop_node(allocator_, links);
            links = left;
        }
    }

    // An assignment ends one old element for each new one that it makes, as g++ does in reusing their nodes.
    template <class Source> stored_node* recycled_node(tree* spares, Source&& value) {
        if (node_links* spare = spares ? spares->shape_.cut_leaf() : nullptr) __glassc::drop_node(allocator_, spare);
        return __glassc::make_node(allocator_, std::forward<Source>(value));
    }

    // Each copy is linked in at once, so that the destructor finds it if a later one throws.
    void copy_subtree(const node_links* source, node_links* parent, node_links** place, tree* spares) {
        for (; source; source = source->left, place = &parent->left) {
            node_links* copy = *place = recycled_node(spares, static_cast<const stored_node*>(source)->value);
            *copy = {source->is_black, parent, nullptr, nullptr};
            copy_subtree(source->right, copy, &copy->right, spares);
            parent = copy;
        }
    }

    void copy_nodes(const tree& other, tree* spares) {
        node_links& header = shape_.header;
        if (other.empty()) return;
        copy_subtree(other.shape_.header.parent, &header, &header.parent, spares);
        for (header.left = header.parent; header.left->left;) header.left = header.left->left;
        for (header.right = header.parent; header.right->right;) header.right = header.right->right;
        shape_.size = other.shape_.size;
    }

    void copy_elements(const tree& other) {
        tree spares(std::move(*this)), copy(other.less_, get_allocator());
        copy.copy_nodes(other, &spares);
        swap_contents(copy);
    }

    void move_elements(tree& other) {
        clear();
        less_ = other.less_;
        for (node_links* links = other.shape_.header.left; links != &other.shape_.header; links = links->following())
            shape_.add_leaf(shape_.header.right, empty(),
                            __glassc::make_node(allocator_, std::move(static_cast<stored_node*>(links)->value)));
    }

    void swap_contents(tree& other) noexcept {
        tree_shape held;
        held.take_nodes(shape_);
        shape_.take_nodes(other.shape_);
        other.shape_.take_nodes(held);
        if constexpr (!__is_empty(Compare)) std::swap(less_, other.less_);
    }
};

GLASSC_LEXICOGRAPHIC_COMPARISONS(Value, (class Key, class Value, class Compare, class A, bool Unique),
                                 tree<Key, Value, Compare, A, Unique>)

} // namespace std::__glassc
