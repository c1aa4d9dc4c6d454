// Inserting, erasing and extracting, for all eight associative containers [associative.reqmts], [unord.req].
//
// Table is a tree or a hash table. It stores the nodes, and offers:
//     locate([hint,] key)    a key_slot: where the key belongs, or the `existing` node that rules it out
//     probe(key), settle(slot, node)    the same in two steps, between which the node is made
//     link(slot, node), unlink(node), key_of(node), insert_between, assign_list, erase_key, erase_range
#pragma once
#include <glassc/function_objects.h>
#include <glassc/node.h>
#include <glassc/node_handle.h>
#if __cplusplus > 202002L
#include <glassc/portable/transparent_erasure.h>
#endif

// These types are here, but not under libstdc++'s names.
#pragma glassc lacks const_local_iterator insert_return_type local_iterator node_type value_compare

#define __cpp_lib_node_extract 201606L

// The members of a public container: all that it does comes from its base class.
#define GLASSC_ASSOCIATIVE(name, ...) \
    using base_class = __VA_ARGS__; \
\
public: \
    using base_class::base_class; \
    name() = default; \
    name& operator=(initializer_list<typename base_class::value_type> values) { \
        return this->assign_list(values), *this; \
    }

// The deduction guides and the swap of a set.
#define GLASSC_SET_FUNCTIONS(name) \
    template <class Key> name(initializer_list<Key>) -> name<Key>; \
    template <class Input> name(Input, Input) -> name<__glassc::value_of<Input>>; \
    GLASSC_SWAP((class Key, class... Rest), name<Key, Rest...>) \
    GLASSC_SINCE_20(GLASSC_ERASE_IF(name))

#define GLASSC_ERASE_IF(name) \
    template <class... Parameters, class Predicate> \
    size_t erase_if(name<Parameters...>& container, Predicate matches) { \
        size_t old_size = container.size(); \
        for (auto next = container.begin(); next != container.end();) \
            next = matches(*next) ? container.erase(next) : ++next; \
        return old_size - container.size(); \
    }

namespace std::__glassc {

template <class Key, class Value> const Key& key_in(const Value& value) {
    if constexpr (__is_same(Key, Value)) return value;
    else return value.first;
}

// Owns a new node until it is linked in.
template <class Allocator> struct held_node {
    Allocator& allocator;
    typename Allocator::value_type* node;

    ~held_node() {
        if (node) __glassc::drop_node(allocator, node);
    }
    auto* release() noexcept {
        auto* released = node;
        node = nullptr;
        return released;
    }
};

// Whether the key of a map's new element can be read from emplace's arguments, before any node is made.
template <class Key, class Given>
inline constexpr bool serves_as_key = __is_same(Key, Given) || (__is_scalar(Key) && __is_scalar(Given));
template <class Key, class... Args> inline constexpr bool starts_with_key = false;
template <class Key, class First, class Second>
inline constexpr bool starts_with_key<Key, First, Second> = serves_as_key<Key, __remove_cvref(First)>;
template <class Key, class Pair> inline constexpr bool holds_key = false;
template <class Key, class First, class Second>
inline constexpr bool holds_key<Key, pair<First, Second>> = serves_as_key<Key, __remove_cvref(First)>;

template <class First, class Second> const First& first_of(const First& first, const Second&) { return first; }

template <class Table> class associative : public Table {
    template <class> friend class associative;

protected:
    using stored_node = typename Table::stored_node;
    using key_slot = typename Table::key_slot;
    using node_guard = held_node<rebound<typename Table::allocator_type, stored_node>>;

public:
    using key_type = typename Table::key_type;
    using value_type = typename Table::value_type;
    using iterator = typename Table::iterator;
    using const_iterator = typename Table::const_iterator;
    using node_type = node_handle<key_type, value_type, stored_node, typename Table::allocator_type>;
    using insert_return_type = insert_return<iterator, node_type>;

private:
    // With unique keys, an insertion also tells whether it took place.
    using insertion = conditional_t<Table::has_unique_keys, pair<iterator, bool>, iterator>;
    template <class Pair>
    using if_makes_pair = when<!__is_same(key_type, value_type) && __is_constructible(value_type, Pair&&)>;

public:
    using Table::Table;
#if __cplusplus > 202002L
    associative() = default;
    GLASSC_ASSOCIATIVE_FROM_RANGES(associative, Table)
    GLASSC_TRANSPARENT_ERASURE(Table)
#endif

    size_t max_size() const noexcept { return __PTRDIFF_MAX__ / sizeof(stored_node); }

    template <class... Args> insertion emplace(Args&&... args) {
        if constexpr (Table::is_ordered && Table::has_unique_keys && !__is_same(key_type, value_type) &&
                      starts_with_key<key_type, Args...>) {
            return place_probed(__glassc::first_of(args...), std::forward<Args>(args)...);
        } else {
            node_guard made{this->allocator_, __glassc::make_node(this->allocator_, std::forward<Args>(args)...)};
            return place_node(this->locate(Table::key_of(made.node)), made.node);
        }
    }
    template <class... Args> iterator emplace_hint(const_iterator hint, Args&&... args) {
        node_guard made{this->allocator_, __glassc::make_node(this->allocator_, std::forward<Args>(args)...)};
        return position_of(place_node(this->locate(hint, Table::key_of(made.node)), made.node));
    }

    insertion insert(const value_type& value) {
        if constexpr (!Table::is_ordered && !Table::has_unique_keys) return emplace(value);
        else return place(this->locate(__glassc::key_in<key_type, value_type>(value)), value);
    }
    insertion insert(value_type&& value) {
        if constexpr (Table::is_ordered || (Table::has_unique_keys && __is_same(key_type, value_type)))
            return place(this->locate(__glassc::key_in<key_type, value_type>(value)), std::move(value));
        else return emplace(std::move(value));
    }
    template <class Pair, if_makes_pair<Pair> = 0> insertion insert(Pair&& value) {
        if constexpr (Table::is_ordered && Table::has_unique_keys && holds_key<key_type, __remove_cvref(Pair)>)
            return place_probed(value.first, std::forward<Pair>(value));
        else return emplace(std::forward<Pair>(value));
    }
    iterator insert(const_iterator hint, const value_type& value) {
        return position_of(place(this->locate(hint, __glassc::key_in<key_type, value_type>(value)), value));
    }
    iterator insert(const_iterator hint, value_type&& value) {
        return position_of(place(this->locate(hint, __glassc::key_in<key_type, value_type>(value)), std::move(value)));
    }
    template <class Pair, if_makes_pair<Pair> = 0> iterator insert(const_iterator hint, Pair&& value) {
        return emplace_hint(hint, std::forward<Pair>(value));
    }
    template <class Input, if_iterator<Input> = 0> void insert(Input first, Input last) {
        this->insert_between(first, last);
    }
    void insert(initializer_list<value_type> values) { this->insert_between(values.begin(), values.end()); }

    iterator erase(const_iterator position) noexcept {
        iterator next(position.links->following());
        this->unlink(position.links);
        __glassc::drop_node(this->allocator_, position.links);
        return next;
    }
    // Keeps a map's iterator from being taken for a key that converts from anything.
    template <class Mutable, when<__is_same(Mutable, iterator)> = 0> iterator erase(Mutable position) noexcept {
        return erase(const_iterator(position));
    }
    iterator erase(const_iterator first, const_iterator last) noexcept {
        return this->erase_range(first.links, last.links), iterator(last.links);
    }
    size_t erase(const key_type& key) { return this->erase_key(key); }

    node_type extract(const_iterator position) noexcept {
        this->unlink(position.links);
        return node_type(*static_cast<stored_node*>(position.links), this->get_allocator());
    }
    node_type extract(const key_type& key) {
        const_iterator position = this->find(key);
        return position == this->end() ? node_type() : extract(position);
    }
    auto insert(node_type&& handle) {
        iterator position =
            handle ? position_of(place_node(this->locate(Table::key_of(handle.node_)), handle.node_)) : this->end();
        if constexpr (Table::has_unique_keys)
            return insert_return_type{position, !handle && position != this->end(), std::move(handle)};
        else return position;
    }
    iterator insert(const_iterator hint, node_type&& handle) {
        return handle ? position_of(place_node(this->locate(hint, Table::key_of(handle.node_)), handle.node_))
                      : this->end();
    }

    template <class Other> void merge(associative<Other>&& source) { merge(source); }
    template <class Other> void merge(associative<Other>& source) {
        // A hash table grows once for all the elements, and keeps equal ones in their order.
        constexpr bool keeps_runs = !Table::is_ordered && !Table::has_unique_keys;
        if constexpr (keeps_runs) this->reserve(this->size() + source.size());
        iterator previous = this->end();
        size_t remaining = source.size();
        for (auto next = source.begin(); next != source.end(); --remaining) {
            auto position = next++;
            const key_type& key = Table::key_of(position.links);
            key_slot slot = keeps_runs ? this->locate(previous, key) : this->locate(key);
            if (slot.existing) continue;
            if constexpr (!Table::is_ordered && Table::has_unique_keys)
                if (previous == this->end()) this->make_room(remaining);
            node_type handle = source.extract(position);
            previous = position_of(place_node(slot, handle.node_));
        }
    }

protected:
    // Makes a node only if the slot is free.
    template <class... Args> insertion place(key_slot slot, Args&&... args) {
        node_guard made{this->allocator_,
                        slot.existing ? nullptr : __glassc::make_node(this->allocator_, std::forward<Args>(args)...)};
        return place_node(slot, made.node);
    }

    template <class... Args> insertion place_probed(const key_type& key, Args&&... args) {
        key_slot slot = this->probe(key);
        node_guard made{this->allocator_,
                        slot.existing ? nullptr : __glassc::make_node(this->allocator_, std::forward<Args>(args)...)};
        return place_node(made.node ? this->settle(slot, made.node) : slot, made.node);
    }

    // Takes the node from its owner if the slot is free.
    insertion place_node(key_slot slot, stored_node*& owned) {
        iterator position(slot.existing ? slot.existing : owned);
        if (!slot.existing) {
            this->link(slot, owned);
            owned = nullptr;
        }
        if constexpr (Table::has_unique_keys) return insertion(position, !slot.existing);
        else return position;
    }

    static iterator position_of(insertion inserted) {
        if constexpr (Table::has_unique_keys) return inserted.first;
        else return inserted;
    }
};

} // namespace std::__glassc
