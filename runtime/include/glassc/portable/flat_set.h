// Sets that keep their keys in a sorted sequence [flat.set], [flat.multiset].
#pragma once
#include <glassc/portable/flat.h>

namespace std {

namespace __glassc {

template <class Key, class Keys> class flat_keys {
public:
    using key_type = Key;
    using value_type = Key;
    using reference = Key&;
    using const_reference = const Key&;
    using iterator = typename Keys::const_iterator;
    using const_iterator = iterator;
    using container_type = Keys;

    Keys extract() && { return std::exchange(keys_, Keys()); }
    void replace(Keys&& keys) { keys_ = std::move(keys); }

protected:
    static const Key& key_of_(const Key& key) { return key; }
    iterator begin_() const { return keys_.begin(); }
    void insert_at_(size_t index, Key&& key) { keys_.insert(keys_.begin() + index, std::move(key)); }
    void erase_at_(size_t first, size_t last) { keys_.erase(keys_.begin() + first, keys_.begin() + last); }
    void keep_(const vector<size_t>& order) { __glassc::keep_in_order(keys_, order); }

    Keys keys_;
};

} // namespace __glassc

#define GLASSC_FLAT_SET(name, is_unique) \
    template <class Key, class Compare = less<Key>, class Keys = vector<Key>> \
    class name : public __glassc::flat_container<name<Key, Compare, Keys>, __glassc::flat_keys<Key, Keys>, Compare, \
                                                 is_unique> { \
        using Base = typename name::flat_container; \
\
    public: \
        using value_compare = Compare; \
\
        using Base::Base; \
        name() = default; \
        name(initializer_list<Key> all, const Compare& compare = Compare()) : Base(all, compare) {} \
        explicit name(Keys keys, const Compare& compare = Compare()) \
            : name(typename Base::Sorted(), std::move(keys), compare) { \
            this->arrange_(0); \
        } \
        name(typename Base::Sorted, Keys keys, const Compare& compare = Compare()) : Base(compare) { \
            this->replace(std::move(keys)); \
        } \
\
        Compare value_comp() const { return this->key_comp(); } \
    }; \
    template <class Keys, class Compare = less<typename Keys::value_type>> requires ranges::range<Keys> \
    name(Keys, Compare = Compare()) -> name<typename Keys::value_type, Compare, Keys>; \
    template <input_iterator In, class Compare = less<iter_value_t<In>>> \
    name(In, In, Compare = Compare()) -> name<iter_value_t<In>, Compare>; \
    template <class Key, class Compare = less<Key>> \
    name(initializer_list<Key>, Compare = Compare()) -> name<Key, Compare>;

GLASSC_FLAT_SET(flat_set, true)
GLASSC_FLAT_SET(flat_multiset, false)
#undef GLASSC_FLAT_SET

} // namespace std
