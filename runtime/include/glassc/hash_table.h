// The hash table under the four unordered containers.
//
// All nodes are in one singly linked list, which iteration follows. The nodes of a bucket are
// neighbours in it, and the bucket points to the node *before* its first, so that any can be unlinked.
#pragma once
#include <glassc/associative.h>
#include <glassc/hash.h>
#include <glassc/permutation_test.h>
#include <tuple>
#if __cplusplus >= 202002L
#define __cpp_lib_generic_unordered_lookup 201811L
#endif

namespace std::__detail {

// The two flags are part of libstdc++'s names: the elements are a set's, and the nodes keep their hash codes.
template <class T, bool IsSet, bool KeepsCode> struct _Node_iterator {
    using element = conditional_t<IsSet, const T, T>;
    GLASSC_NODE_ITERATOR(_Node_iterator, __glassc::forward_links, element)
};

template <class T, bool IsSet, bool KeepsCode> struct _Node_const_iterator {
    GLASSC_NODE_ITERATOR(_Node_const_iterator, __glassc::forward_links, const T)
    _Node_const_iterator(const _Node_iterator<T, IsSet, KeepsCode>& other) noexcept : links(other.links) {}
};

} // namespace std::__detail

namespace std::__glassc {

// Chooses the bucket counts, which are primes. They decide the order of iteration, so libstdc++.so does it.
struct growth_policy {
    struct verdict {
        bool grows;
        size_t bucket_count;
    };

    float max_load = 1;
    mutable size_t next_growth = 0;

    size_t prime_for(size_t buckets) const __asm__("_ZNKSt8__detail20_Prime_rehash_policy11_M_next_bktEm");
    verdict check(size_t buckets, size_t size, size_t added) const
        __asm__("_ZNKSt8__detail20_Prime_rehash_policy14_M_need_rehashEmmm");
    size_t buckets_for(size_t size) const {
        double exact = size / double(max_load);
        return size_t(exact) + (size_t(exact) < exact);
    }
};

template <class Value> struct node_with_code : value_node<forward_links, Value> {
    size_t code;
};

// A node remembers its hash code if computing it is slow (strings) or may throw.
template <class Key, class Hash, class = void> inline constexpr bool is_slow_hash = __is_same(Hash, hash<long double>);
template <class Key> inline constexpr bool is_slow_hash<Key, hash<Key>, void_t<typename Key::traits_type>> = true;
template <class Key, class Hash>
inline constexpr bool keeps_code =
    is_slow_hash<Key, Hash> || !noexcept(std::declval<const Hash&>()(std::declval<const Key&>()));

// Value is Key for a set, and pair<const Key, Mapped> for a map.
template <class Key, class Value, class Hash, class Equal, class Allocator, bool Unique> class hash_table {
protected:
    using node_links = forward_links;
    using stored_node = conditional_t<keeps_code<Key, Hash>, node_with_code<Value>, value_node<node_links, Value>>;
    static constexpr bool has_unique_keys = Unique;
    static constexpr bool is_ordered = false;

    [[no_unique_address]] Equal equal_;
    [[no_unique_address]] Hash hash_;
    [[no_unique_address]] rebound<Allocator, stored_node> allocator_;
    node_links** buckets_ = &only_bucket_;
    size_t bucket_count_ = 1;
    node_links head_ = {};
    size_t size_ = 0;
    growth_policy policy_;
    node_links* only_bucket_ = nullptr; // Spares an empty table an allocation.

public:
    GLASSC_ELEMENT_TYPES(Value)
    using key_type = Key;
    using hasher = Hash;
    using key_equal = Equal;
    using iterator = __detail::_Node_iterator<Value, __is_same(Key, Value), keeps_code<Key, Hash>>;
    using const_iterator = __detail::_Node_const_iterator<Value, __is_same(Key, Value), keeps_code<Key, Hash>>;
    using local_iterator = iterator;
    using const_local_iterator = const_iterator;

    hash_table() noexcept(__is_nothrow_constructible(Equal) && __is_nothrow_constructible(Hash)) : equal_(), hash_() {}
    explicit hash_table(const Allocator& allocator) : equal_(), hash_(), allocator_(allocator) {}
    explicit hash_table(size_t buckets, const Hash& hash = Hash(), const Equal& equal = Equal(),
                        const Allocator& allocator = Allocator())
        : equal_(equal), hash_(hash), allocator_(allocator) {
        rebuild(policy_.prime_for(buckets));
    }
    template <class Input, if_iterator<Input> = 0>
    hash_table(Input first, Input last, size_t buckets = 0, const Hash& hash = Hash(), const Equal& equal = Equal(),
               const Allocator& allocator = Allocator())
        : hash_table(Unique ? buckets : std::max(buckets, expected_count(first, last)), hash, equal, allocator) {
        for (; first != last; ++first) insert_one(*first, nullptr);
    }
    hash_table(initializer_list<Value> values, size_t buckets = 0, const Hash& hash = Hash(),
               const Equal& equal = Equal(), const Allocator& allocator = Allocator())
        : hash_table(values.begin(), values.end(), buckets, hash, equal, allocator) {}
    hash_table(const hash_table& other)
        : hash_table(0, other.hash_, other.equal_, __glassc::allocator_for_copy(other.get_allocator())) {
        copy_nodes<const Value&>(other, nullptr);
    }
    hash_table(hash_table&& other) noexcept
        : equal_(other.equal_), hash_(other.hash_), allocator_(std::move(other.allocator_)) {
        swap_nodes(other);
        other.policy_.max_load = policy_.max_load;
    }
    ~hash_table() {
        drop_nodes();
        free_buckets();
    }

    GLASSC_ALLOCATOR_AWARE(hash_table)

    iterator begin() noexcept { return iterator(head_.next); }
    iterator end() noexcept { return iterator(); }
    const_iterator begin() const noexcept { return const_iterator(head_.next); }
    const_iterator end() const noexcept { return const_iterator(); }
    const_iterator cbegin() const noexcept { return begin(); }
    const_iterator cend() const noexcept { return end(); }

    bool empty() const noexcept { return size_ == 0; }
    size_t size() const noexcept { return size_; }
    Hash hash_function() const { return hash_; }
    Equal key_eq() const { return equal_; }

    void clear() noexcept {
        drop_nodes();
        __builtin_memset(buckets_, 0, bucket_count_ * sizeof(node_links*));
    }

    // The lookups take a Key or, since C++20, anything that a transparent Hash and Equal do.
#define GLASSC_SEARCHES(prefix, Probe) \
    prefix iterator find(const Probe& key) { return iterator(first_equal(key)); } \
    prefix const_iterator find(const Probe& key) const { return const_iterator(first_equal(key)); } \
    GLASSC_SINCE_20(prefix bool contains(const Probe& key) const { return first_equal(key); }) \
    prefix size_t count(const Probe& key) const { \
        if constexpr (Unique) return first_equal(key) != nullptr; \
        auto [first, last] = equal_range(key); \
        return std::distance(first, last); \
    } \
    prefix pair<iterator, iterator> equal_range(const Probe& key) { \
        node_links* first = first_equal(key); \
        return {iterator(first), iterator(end_of_equals(first))}; \
    } \
    prefix pair<const_iterator, const_iterator> equal_range(const Probe& key) const { \
        return const_cast<hash_table*>(this)->equal_range(key); \
    }
#define GLASSC_IF_TRANSPARENT \
    template <class Probe, class H = Hash, class E = Equal, class = typename H::is_transparent, \
              class = typename E::is_transparent>
    GLASSC_SEARCHES(, Key)
    GLASSC_SINCE_20(GLASSC_SEARCHES(GLASSC_IF_TRANSPARENT, Probe))
#undef GLASSC_IF_TRANSPARENT
#undef GLASSC_SEARCHES

    size_t bucket_count() const noexcept { return bucket_count_; }
    size_t max_bucket_count() const noexcept { return __PTRDIFF_MAX__ / sizeof(stored_node); }
    size_t bucket(const Key& key) const { return hash_(key) % bucket_count_; }
    size_t bucket_size(size_t bucket) const { return std::distance(begin(bucket), end(bucket)); }
    iterator begin(size_t bucket) { return iterator(first_in(bucket)); }
    iterator end(size_t bucket) { return iterator(end_of_bucket(bucket)); }
    const_iterator begin(size_t bucket) const { return const_iterator(first_in(bucket)); }
    const_iterator end(size_t bucket) const { return const_iterator(end_of_bucket(bucket)); }
    const_iterator cbegin(size_t bucket) const { return begin(bucket); }
    const_iterator cend(size_t bucket) const { return end(bucket); }

    float load_factor() const noexcept { return float(size_) / float(bucket_count_); }
    float max_load_factor() const noexcept { return policy_.max_load; }
    void max_load_factor(float load) { policy_ = {load, 0}; }
    void reserve(size_t count) { rehash(policy_.buckets_for(count)); }
    void rehash(size_t buckets) {
        growth_policy policy = policy_;
        buckets = policy.prime_for(std::max(buckets, policy.buckets_for(size_ + 1)));
        if (buckets == bucket_count_) return;
        rebuild(buckets);
        policy_ = policy;
    }

    friend bool operator==(const hash_table& a, const hash_table& b) { return a.has_same_elements(b); }
    friend bool operator!=(const hash_table& a, const hash_table& b) { return !a.has_same_elements(b); }

protected:
    // Where a key belongs, unless the container may have it only once and does.
    struct key_slot {
        size_t code;
        node_links* existing;
        node_links* hint;
    };

    static const Key& key_of(const node_links* links) {
        if constexpr (__is_same(Key, Value)) return static_cast<const stored_node*>(links)->value;
        else return static_cast<const stored_node*>(links)->value.first;
    }

    key_slot locate(const Key& key) {
        size_t code = hash_(key);
        if constexpr (!Unique) return {code, nullptr, is_scanned() ? scan(head_.next, key) : nullptr};
        node_links* before = find_before(key, code);
        return {code, before ? before->next : nullptr, nullptr};
    }

    key_slot locate(const_iterator hint, const Key& key) {
        key_slot slot = locate(key);
        if (!is_scanned()) slot.hint = hint.links;
        else if (node_links* later = scan(hint.links, key)) slot.hint = later;
        return slot;
    }

    // The search of a map that makes an element only if it has none, and the slot for the one that it has made.
    key_slot probe(const Key& key) { return locate(key); }
    key_slot settle(key_slot probed, const stored_node*) { return probed; }

    void link(key_slot slot, stored_node* added) {
        if (size_ >= policy_.next_growth) make_room(1);
        if constexpr (keeps_code<Key, Hash>) added->code = slot.code;
        node_links* before = nullptr;
        if constexpr (!Unique)
            before = slot.hint && matches(slot.hint, key_of(added), slot.code) ? slot.hint
                                                                               : find_before(key_of(added), slot.code);
        if (before) link_after(before, added, slot.code % bucket_count_);
        else link_first(added, slot.code % bucket_count_);
        ++size_;
    }

    void make_room(size_t added) {
        growth_policy policy = policy_;
        if (auto verdict = policy.check(bucket_count_, size_, added); verdict.grows) rebuild(verdict.bucket_count);
        policy_ = policy;
    }

    void unlink(node_links* removed) noexcept {
        size_t bucket = bucket_of(removed);
        node_links* before = buckets_[bucket];
        while (before->next != removed) before = before->next;
        unlink_after(before, bucket);
    }

    template <class Input> void insert_between(Input first, Input last, hash_table* spares = nullptr) {
        if constexpr (!Unique) make_room(expected_count(first, last));
        for (; first != last; ++first) insert_one(*first, spares);
    }

    void assign_list(initializer_list<Value> values) {
        hash_table spares(0, hash_, equal_, get_allocator());
        std::swap(spares.head_, head_);
        clear();
        if (size_t buckets = policy_.buckets_for(values.size()); buckets > bucket_count_) rehash(buckets);
        insert_between(values.begin(), values.end(), &spares);
    }

    size_t erase_key(const Key& key) {
        if (size_ == 0) return 0;
        size_t old_size = size_, code = hash_(key);
        if (node_links* before = find_before(key, code))
            for (node_links* last = end_of_equals(before->next); before->next != last;)
                __glassc::drop_node(allocator_, unlink_after(before, code % bucket_count_));
        return old_size - size_;
    }

    void erase_range(node_links* first, node_links* last) noexcept {
        for (node_links* next; first != last; first = next) {
            next = first->next;
            unlink(first);
            __glassc::drop_node(allocator_, first);
        }
    }

private:
    using bucket_allocator = rebound<Allocator, node_links*>;

    template <class Input> static size_t expected_count(Input first, Input last) {
        if constexpr (is_forward_iterator<Input>) return std::distance(first, last);
        else return first != last;
    }

    size_t bucket_of(const node_links* links) const noexcept {
        if constexpr (keeps_code<Key, Hash>) return static_cast<const stored_node*>(links)->code % bucket_count_;
        else return hash_(key_of(links)) % bucket_count_;
    }

    static size_t kept_code(const node_links* links) noexcept {
        if constexpr (keeps_code<Key, Hash>) return static_cast<const stored_node*>(links)->code;
        else return 0;
    }

    template <class Probe> bool matches(const node_links* links, const Probe& key, size_t code) const {
        if constexpr (keeps_code<Key, Hash>)
            if (static_cast<const stored_node*>(links)->code != code) return false;
        return equal_(key, key_of(links));
    }

    template <class Probe> node_links* find_before(const Probe& key, size_t code) const {
        size_t bucket = code % bucket_count_;
        node_links* before = buckets_[bucket];
        while (before && !matches(before->next, key, code)) {
            before = before->next;
            if (!before->next || bucket_of(before->next) != bucket) return nullptr;
        }
        return before;
    }

    // g++ searches a small table of strings from end to end, and puts a new key after the equal one that it finds.
    bool is_scanned() const { return is_slow_hash<Key, Hash> && size_ <= 20; }

    template <class Probe> node_links* scan(node_links* links, const Probe& key) const {
        while (links && !equal_(key, key_of(links))) links = links->next;
        return links;
    }

    template <class Probe> node_links* first_equal(const Probe& key) const {
        if (__is_same(Probe, Key) && (size_ == 0 || is_scanned())) return scan(head_.next, key);
        node_links* before = find_before(key, hash_(key));
        return before ? before->next : nullptr;
    }

    node_links* end_of_equals(node_links* first) const {
        node_links* last = first ? first->next : nullptr;
        while (!Unique && last && matches(last, key_of(first), kept_code(first))) last = last->next;
        return last;
    }

    node_links* first_in(size_t bucket) const { return buckets_[bucket] ? buckets_[bucket]->next : nullptr; }

    node_links* end_of_bucket(size_t bucket) const {
        node_links* links = first_in(bucket);
        while (links && (links = links->next) && bucket_of(links) == bucket) {
        }
        return links;
    }

    // A bucket that was empty starts at the front of the list.
    void link_first(node_links* added, size_t bucket) noexcept {
        node_links* before = buckets_[bucket] ? buckets_[bucket] : &head_;
        added->next = before->next;
        before->next = added;
        if (buckets_[bucket]) return;
        if (added->next) buckets_[bucket_of(added->next)] = added;
        buckets_[bucket] = &head_;
    }

    void link_after(node_links* before, node_links* added, size_t bucket) noexcept {
        added->next = before->next;
        before->next = added;
        if (added->next)
            if (size_t next_bucket = bucket_of(added->next); next_bucket != bucket) buckets_[next_bucket] = added;
    }

    node_links* unlink_after(node_links* before, size_t bucket) noexcept {
        node_links* removed = before->next;
        node_links* next = before->next = removed->next;
        size_t next_bucket = next ? bucket_of(next) : bucket_count_;
        if (next_bucket != bucket) {
            if (next) buckets_[next_bucket] = before;
            if (buckets_[bucket] == before) buckets_[bucket] = nullptr;
        }
        --size_;
        return removed;
    }

    void replace_buckets(size_t count) {
        node_links** buckets = count == 1 ? &only_bucket_ : bucket_allocator(allocator_).allocate(count);
        __builtin_memset(buckets, 0, count * sizeof(node_links*));
        free_buckets();
        buckets_ = buckets;
        bucket_count_ = count;
    }

    // Neighbours that share a bucket keep their order in a multi container, so equal keys do.
    void rebuild(size_t count) {
        replace_buckets(count);
        node_links *next = head_.next, *previous = nullptr;
        head_.next = nullptr;
        for (size_t previous_bucket = count; node_links* links = next; previous = links) {
            next = links->next;
            size_t bucket = bucket_of(links);
            if (!Unique && bucket == previous_bucket) link_after(previous, links, bucket);
            else link_first(links, bucket);
            previous_bucket = bucket;
        }
    }

    void free_buckets() noexcept {
        if (buckets_ != &only_bucket_) bucket_allocator(allocator_).deallocate(buckets_, bucket_count_);
    }

    bool drop_first() noexcept {
        node_links* first = head_.next;
        if (!first) return false;
        head_.next = first->next;
        __glassc::drop_node(allocator_, first);
        return true;
    }

    void drop_nodes() noexcept {
        while (drop_first()) {
        }
        size_ = 0;
    }

    // An assignment ends one old element for each new one that it makes, as g++ does in reusing their nodes.
    template <class Source> stored_node* recycled_node(hash_table* spares, Source&& value) {
        if (spares) spares->drop_first();
        return __glassc::make_node(allocator_, std::forward<Source>(value));
    }

    template <class Source> void insert_one(Source&& value, hash_table* spares) {
        constexpr bool shows_key = Unique && (__is_same(__remove_cvref(Source), Value) ||
                                              (!__is_same(Key, Value) && holds_key<Key, __remove_cvref(Source)>));
        key_slot slot;
        if constexpr (shows_key) {
            if constexpr (__is_same(Key, Value)) slot = locate(value);
            else slot = locate(value.first);
            if (slot.existing) return;
        }
        held_node<decltype(allocator_)> made{allocator_, recycled_node(spares, std::forward<Source>(value))};
        if constexpr (!shows_key) slot = locate(key_of(made.node));
        if (!slot.existing) link(slot, made.node), made.release();
    }

    // Gives an empty table the same buckets and order as another.
    template <class Source> void copy_nodes(const hash_table& other, hash_table* spares) {
        replace_buckets(other.bucket_count_);
        policy_ = other.policy_;
        node_links* last = &head_;
        for (node_links* links = other.head_.next; links; links = links->next, ++size_) {
            stored_node* copy = recycled_node(spares, static_cast<Source>(static_cast<stored_node*>(links)->value));
            if constexpr (keeps_code<Key, Hash>) copy->code = static_cast<stored_node*>(links)->code;
            if (node_links*& bucket = buckets_[bucket_of(copy)]; !bucket) bucket = last;
            copy->next = nullptr;
            last = last->next = copy;
        }
    }

    template <class Source = const Value&> void copy_elements(const hash_table& other) {
        hash_table spares(std::move(*this));
        hash_ = other.hash_;
        equal_ = other.equal_;
        copy_nodes<Source>(other, &spares);
    }

    void move_elements(hash_table& other) { copy_elements<Value&&>(other); }

    void swap_nodes(hash_table& other) noexcept {
        std::swap(buckets_, other.buckets_);
        std::swap(bucket_count_, other.bucket_count_);
        std::swap(head_, other.head_);
        std::swap(size_, other.size_);
        std::swap(policy_, other.policy_);
        std::swap(only_bucket_, other.only_bucket_);
        point_at_self();
        other.point_at_self();
    }

    void point_at_self() noexcept {
        if (bucket_count_ == 1) buckets_ = &only_bucket_;
        if (head_.next) buckets_[bucket_of(head_.next)] = &head_;
    }

    void swap_contents(hash_table& other) noexcept {
        if constexpr (!__is_empty(Hash)) std::swap(hash_, other.hash_);
        if constexpr (!__is_empty(Equal)) std::swap(equal_, other.equal_);
        swap_nodes(other);
    }

    bool has_same_elements(const hash_table& other) const {
        if (size_ != other.size_) return false;
        for (node_links *first = head_.next, *last; first; first = last) {
            last = end_of_equals(first);
            auto theirs = other.equal_range(key_of(first));
            if (!std::is_permutation(const_iterator(first), const_iterator(last), theirs.first, theirs.second))
                return false;
        }
        return true;
    }
};

} // namespace std::__glassc
