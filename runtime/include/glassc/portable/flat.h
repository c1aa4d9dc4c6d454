// What the flat maps and sets share: keys in a sorted sequence, found by binary search [flat.map], [flat.set].
#pragma once

namespace std {

struct sorted_unique_t {
    explicit sorted_unique_t() = default;
};
struct sorted_equivalent_t {
    explicit sorted_equivalent_t() = default;
};
inline constexpr sorted_unique_t sorted_unique{};
inline constexpr sorted_equivalent_t sorted_equivalent{};

namespace __glassc {

// `Storage` has the sequences and the iterators, and works by index: `keys_`, `key_of_`, `insert_at_`, `erase_at_`, `keep_`.
template <class Derived, class Storage, class Compare, bool IsUnique> class flat_container : public Storage {
protected:
    using Sorted = conditional_t<IsUnique, sorted_unique_t, sorted_equivalent_t>;

public:
    using typename Storage::const_iterator;
    using typename Storage::iterator;
    using typename Storage::key_type;
    using typename Storage::value_type;
    using key_compare = Compare;
    using size_type = size_t;
    using difference_type = ptrdiff_t;
    using reverse_iterator = std::reverse_iterator<iterator>;
    using const_reverse_iterator = std::reverse_iterator<const_iterator>;

    flat_container() = default;
    explicit flat_container(const Compare& compare) : compare_(compare) {}
    template <input_iterator In>
    flat_container(In first, In last, const Compare& compare = Compare()) : compare_(compare) {
        insert(first, last);
    }
    template <input_iterator In>
    flat_container(Sorted, In first, In last, const Compare& compare = Compare())
        : flat_container(first, last, compare) {}
    flat_container(initializer_list<value_type> all, const Compare& compare = Compare()) : compare_(compare) {
        insert(all);
    }
    flat_container(Sorted, initializer_list<value_type> all, const Compare& compare = Compare())
        : flat_container(all, compare) {}
    template <ranges::input_range Range>
    flat_container(from_range_t, Range&& all, const Compare& compare = Compare()) : compare_(compare) {
        insert_range(all);
    }

    iterator begin() noexcept { return this->begin_(); }
    const_iterator begin() const noexcept { return this->begin_(); }
    iterator end() noexcept { return begin() + size(); }
    const_iterator end() const noexcept { return begin() + size(); }
    const_iterator cbegin() const noexcept { return begin(); }
    const_iterator cend() const noexcept { return end(); }
    auto rbegin(this auto&& self) noexcept { return std::make_reverse_iterator(self.end()); }
    auto rend(this auto&& self) noexcept { return std::make_reverse_iterator(self.begin()); }
    const_reverse_iterator crbegin() const noexcept { return rbegin(); }
    const_reverse_iterator crend() const noexcept { return rend(); }

    [[nodiscard]] bool empty() const noexcept { return this->keys_.empty(); }
    size_t size() const noexcept { return this->keys_.size(); }
    size_t max_size() const noexcept { return this->keys_.max_size(); }
    key_compare key_comp() const { return compare_; }

    template <class... Args> auto emplace(Args&&... args) {
        value_type value(std::forward<Args>(args)...);
        const key_type& key = Storage::key_of_(value);
        size_t index = IsUnique ? lower_(key) : upper_(key);
        bool is_new = !IsUnique || !holds_(index, key);
        if (is_new) this->insert_at_(index, std::move(value));
        if constexpr (IsUnique) return pair<iterator, bool>(begin() + index, is_new);
        else return begin() + index;
    }
    template <class... Args> iterator emplace_hint(const_iterator hint, Args&&... args) {
        if constexpr (IsUnique) return emplace(std::forward<Args>(args)...).first;
        else {
            value_type value(std::forward<Args>(args)...);
            size_t index =
                std::clamp<size_t>(hint - cbegin(), lower_(Storage::key_of_(value)), upper_(Storage::key_of_(value)));
            this->insert_at_(index, std::move(value));
            return begin() + index;
        }
    }

    template <class Source = value_type> requires is_constructible_v<value_type, Source>
    auto insert(Source&& source) {
        return emplace(std::forward<Source>(source));
    }
    template <class Source = value_type> requires is_constructible_v<value_type, Source>
    iterator insert(const_iterator hint, Source&& source) {
        return emplace_hint(hint, std::forward<Source>(source));
    }
    template <input_iterator In> void insert(In first, In last) { append_(first, last); }
    template <input_iterator In> void insert(Sorted, In first, In last) { append_(first, last); }
    void insert(initializer_list<value_type> all) { insert_range(all); }
    void insert(Sorted, initializer_list<value_type> all) { insert_range(all); }
    template <ranges::input_range Range> void insert_range(Range&& all) {
        append_(ranges::begin(all), ranges::end(all));
    }

    iterator erase(const_iterator first, const_iterator last) {
        size_t index = first - cbegin();
        this->erase_at_(index, last - cbegin());
        return begin() + index;
    }
    iterator erase(const_iterator at) { return erase(at, at + 1); }
    template <class Probe = key_type> requires(!is_convertible_v<const Probe&, const_iterator>)
    size_t erase(const Probe& probe) {
        auto [first, last] = equal_range(probe);
        size_t count = last - first;
        return erase(first, last), count;
    }
    void clear() noexcept { this->erase_at_(0, size()); }
    void swap(Derived& other) noexcept { std::swap(*this, static_cast<flat_container&>(other)); }
    friend void swap(Derived& left, Derived& right) noexcept { left.swap(right); }

    template <class Self, class Probe = key_type> auto lower_bound(this Self&& self, const Probe& probe) {
        return self.begin() + self.lower_(probe);
    }
    template <class Self, class Probe = key_type> auto upper_bound(this Self&& self, const Probe& probe) {
        return self.begin() + self.upper_(probe);
    }
    template <class Self, class Probe = key_type> auto equal_range(this Self&& self, const Probe& probe) {
        return std::make_pair(self.lower_bound(probe), self.upper_bound(probe));
    }
    template <class Self, class Probe = key_type> auto find(this Self&& self, const Probe& probe) {
        const Key<Probe>& key = probe;
        size_t index = self.lower_(key);
        return self.holds_(index, key) ? self.begin() + index : self.end();
    }
    template <class Probe = key_type> size_t count(const Probe& probe) const { return upper_(probe) - lower_(probe); }
    template <class Probe = key_type> bool contains(const Probe& probe) const { return find(probe) != end(); }

    friend bool operator==(const Derived& left, const Derived& right) {
        return std::equal(left.begin(), left.end(), right.begin(), right.end());
    }
    template <same_as<Derived> Same> friend auto operator<=>(const Derived& left, const Same& right) {
        return std::lexicographical_compare_three_way(left.begin(), left.end(), right.begin(), right.end(),
                                                      std::__detail::__synth3way);
    }

    template <class Test> size_t _M_erase_if(Test& test) {
        vector<size_t> kept;
        size_t before = size();
        for (size_t index = 0; index < before; ++index)
            if (!test(cbegin()[index])) kept.push_back(index);
        this->keep_(kept);
        return before - size();
    }

protected:
    // Only a transparent comparison sees anything but keys.
    template <class Probe> using Key = conditional_t<requires { typename Compare::is_transparent; }, Probe, key_type>;

    template <class Probe> size_t lower_(const Probe& probe) const {
        const Key<Probe>& key = probe;
        return std::lower_bound(this->keys_.begin(), this->keys_.end(), key, compare_) - this->keys_.begin();
    }
    template <class Probe> size_t upper_(const Probe& probe) const {
        const Key<Probe>& key = probe;
        return std::upper_bound(this->keys_.begin(), this->keys_.end(), key, compare_) - this->keys_.begin();
    }
    template <class Probe> bool holds_(size_t index, const Probe& key) const {
        return index < size() && !compare_(key, this->keys_[index]);
    }

    // Sorts what follows the first `sorted` elements into them. Of equal keys, the earliest comes first or stays.
    void arrange_(size_t sorted) {
        vector<size_t> order(size());
        for (size_t index = 0; index < size(); ++index) order[index] = index;
        auto is_before = [&](size_t left, size_t right) -> bool {
            return compare_(this->keys_[left], this->keys_[right]);
        };
        std::stable_sort(order.begin() + sorted, order.end(), is_before);
        std::inplace_merge(order.begin(), order.begin() + sorted, order.end(), is_before);
        if (IsUnique) order.erase(std::unique(order.begin(), order.end(), std::not_fn(is_before)), order.end());
        this->keep_(order);
    }

private:
    template <class In, class End> void append_(In at, End end) {
        size_t sorted = size();
        try {
            for (; at != end; ++at) this->insert_at_(size(), value_type(*at));
            arrange_(sorted);
        } catch (...) {
            clear();
            throw;
        }
    }

    [[no_unique_address]] Compare compare_ = Compare();
};

template <class Sequence> void keep_in_order(Sequence& all, const vector<size_t>& order) {
    Sequence old = std::move(all);
    all.clear();
    for (size_t index : order) all.insert(all.end(), std::move(old[index]));
}

} // namespace __glassc

template <class Derived, class Storage, class Compare, bool IsUnique, class Test>
size_t erase_if(__glassc::flat_container<Derived, Storage, Compare, IsUnique>& container, Test test) {
    return container._M_erase_if(test);
}

} // namespace std
