// Maps that keep their keys and their values in two sequences, sorted by key [flat.map], [flat.multimap].
#pragma once
#include <glassc/portable/flat.h>

namespace std {

namespace __glassc {

template <class KeyAt, class ValueAt> class entry_iterator {
    template <class, class> friend class entry_iterator;

public:
    using iterator_concept = random_access_iterator_tag;
    using iterator_category = random_access_iterator_tag;
    using value_type = pair<iter_value_t<KeyAt>, iter_value_t<ValueAt>>;
    using reference = pair<iter_reference_t<KeyAt>, iter_reference_t<ValueAt>>;
    using difference_type = ptrdiff_t;

    struct pointer {
        reference entry;
        const reference* operator->() const noexcept { return __builtin_addressof(entry); }
    };

    entry_iterator() = default;
    entry_iterator(KeyAt key, ValueAt value) : key_(key), value_(value) {}
    template <convertible_to<ValueAt> Mutable>
    entry_iterator(const entry_iterator<KeyAt, Mutable>& other) : key_(other.key_), value_(other.value_) {}

    reference operator*() const { return reference(*key_, *value_); }
    pointer operator->() const { return {**this}; }
    reference operator[](ptrdiff_t offset) const { return *(*this + offset); }

    entry_iterator& operator+=(ptrdiff_t offset) { return key_ += offset, value_ += offset, *this; }
    entry_iterator& operator-=(ptrdiff_t offset) { return *this += -offset; }
    entry_iterator& operator++() { return *this += 1; }
    entry_iterator& operator--() { return *this -= 1; }
    entry_iterator operator++(int) { return ++*this - 1; }
    entry_iterator operator--(int) { return --*this + 1; }

    friend entry_iterator operator+(entry_iterator at, ptrdiff_t offset) { return at += offset; }
    friend entry_iterator operator+(ptrdiff_t offset, entry_iterator at) { return at += offset; }
    friend entry_iterator operator-(entry_iterator at, ptrdiff_t offset) { return at -= offset; }
    friend ptrdiff_t operator-(const entry_iterator& left, const entry_iterator& right) {
        return left.key_ - right.key_;
    }
    friend bool operator==(const entry_iterator& left, const entry_iterator& right) { return left.key_ == right.key_; }
    friend strong_ordering operator<=>(const entry_iterator& left, const entry_iterator& right) {
        return left - right <=> 0;
    }

private:
    KeyAt key_{};
    ValueAt value_{};
};

template <class Key, class T, class Keys, class Values> class flat_entries {
public:
    using key_type = Key;
    using mapped_type = T;
    using value_type = pair<Key, T>;
    using reference = pair<const Key&, T&>;
    using const_reference = pair<const Key&, const T&>;
    using iterator = entry_iterator<typename Keys::const_iterator, typename Values::iterator>;
    using const_iterator = entry_iterator<typename Keys::const_iterator, typename Values::const_iterator>;
    using key_container_type = Keys;
    using mapped_container_type = Values;

    struct containers {
        Keys keys;
        Values values;
    };

    const Keys& keys() const noexcept { return keys_; }
    const Values& values() const noexcept { return values_; }
    containers extract() && { return {std::exchange(keys_, Keys()), std::exchange(values_, Values())}; }
    void replace(Keys&& keys, Values&& values) { keys_ = std::move(keys), values_ = std::move(values); }

protected:
    static const Key& key_of_(const value_type& entry) { return entry.first; }
    iterator begin_() { return {keys_.cbegin(), values_.begin()}; }
    const_iterator begin_() const { return {keys_.begin(), values_.begin()}; }

    void insert_at_(size_t index, value_type&& entry) {
        emplace_at_(index, std::move(entry.first), std::move(entry.second));
    }
    template <class Source, class... Args> void emplace_at_(size_t index, Source&& key, Args&&... args) {
        keys_.emplace(keys_.begin() + index, std::forward<Source>(key));
        try {
            values_.emplace(values_.begin() + index, std::forward<Args>(args)...);
        } catch (...) {
            keys_.erase(keys_.begin() + index);
            throw;
        }
    }
    void erase_at_(size_t first, size_t last) {
        keys_.erase(keys_.begin() + first, keys_.begin() + last);
        values_.erase(values_.begin() + first, values_.begin() + last);
    }
    void keep_(const vector<size_t>& order) {
        __glassc::keep_in_order(keys_, order), __glassc::keep_in_order(values_, order);
    }

    Keys keys_;
    Values values_;
};

template <class Derived, class Key, class T, class Compare, class Keys, class Values, bool IsUnique>
class flat_mapping : public flat_container<Derived, flat_entries<Key, T, Keys, Values>, Compare, IsUnique> {
    using Base = typename flat_mapping::flat_container;

public:
    using typename Base::const_iterator;
    using typename Base::const_reference;
    using typename Base::iterator;

    struct value_compare {
        Compare compare;
        bool operator()(const_reference left, const_reference right) const { return compare(left.first, right.first); }
    };

    using Base::Base;
    flat_mapping() = default;
    flat_mapping(Keys keys, Values values, const Compare& compare = Compare())
        : flat_mapping(typename Base::Sorted(), std::move(keys), std::move(values), compare) {
        this->arrange_(0);
    }
    flat_mapping(typename Base::Sorted, Keys keys, Values values, const Compare& compare = Compare()) : Base(compare) {
        this->replace(std::move(keys), std::move(values));
    }

    value_compare value_comp() const { return {this->key_comp()}; }

    template <class Probe = Key> requires IsUnique
    T& operator[](Probe&& probe) {
        return try_emplace(std::forward<Probe>(probe)).first->second;
    }
    template <class Self, class Probe = Key> requires IsUnique
    auto& at(this Self&& self, const Probe& probe) {
        auto found = self.find(probe);
        if (found == self.end()) throw out_of_range("flat_map::at");
        return found->second;
    }

    template <class Probe = Key, class... Args> requires IsUnique && (!is_convertible_v<Probe, const_iterator>)
    pair<iterator, bool> try_emplace(Probe&& probe, Args&&... args) {
        if constexpr (!is_same_v<typename Base::template Key<remove_cvref_t<Probe>>, remove_cvref_t<Probe>>)
            return try_emplace(Key(std::forward<Probe>(probe)), std::forward<Args>(args)...);
        else {
            size_t index = this->lower_(probe);
            bool is_new = !this->holds_(index, probe);
            if (is_new) this->emplace_at_(index, std::forward<Probe>(probe), std::forward<Args>(args)...);
            return {this->begin() + index, is_new};
        }
    }
    template <class Probe = Key, class... Args> requires IsUnique
    iterator try_emplace(const_iterator, Probe&& probe, Args&&... args) {
        return try_emplace(std::forward<Probe>(probe), std::forward<Args>(args)...).first;
    }
    template <class Probe = Key, class Source> requires IsUnique
    pair<iterator, bool> insert_or_assign(Probe&& probe, Source&& source) {
        auto result = try_emplace(std::forward<Probe>(probe), std::forward<Source>(source));
        if (!result.second) result.first->second = std::forward<Source>(source);
        return result;
    }
    template <class Probe = Key, class Source> requires IsUnique
    iterator insert_or_assign(const_iterator, Probe&& probe, Source&& source) {
        return insert_or_assign(std::forward<Probe>(probe), std::forward<Source>(source)).first;
    }
};

} // namespace __glassc

#define GLASSC_FLAT_MAP(name, is_unique) \
    template <class Key, class T, class Compare = less<Key>, class Keys = vector<Key>, class Values = vector<T>> \
    class name : public __glassc::flat_mapping<name<Key, T, Compare, Keys, Values>, Key, T, Compare, Keys, Values, \
                                               is_unique> { \
    public: \
        using name::flat_mapping::flat_mapping; \
        name() = default; \
        name(initializer_list<pair<Key, T>> all, const Compare& compare = Compare()) \
            : name::flat_mapping(all, compare) {} \
    }; \
    template <ranges::range Keys, ranges::range Values, class Compare = less<typename Keys::value_type>> \
    name(Keys, Values, Compare = Compare()) \
        -> name<typename Keys::value_type, typename Values::value_type, Compare, Keys, Values>; \
    template <input_iterator In, class Key = remove_const_t<typename iter_value_t<In>::first_type>, \
              class Compare = less<Key>> \
    name(In, In, Compare = Compare()) -> name<Key, typename iter_value_t<In>::second_type, Compare>;

GLASSC_FLAT_MAP(flat_map, true)
GLASSC_FLAT_MAP(flat_multimap, false)
#undef GLASSC_FLAT_MAP

} // namespace std
