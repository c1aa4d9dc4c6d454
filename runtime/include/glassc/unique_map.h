// What map and unordered_map add to the other associative containers: access by key [map.access], [map.modifiers].
#pragma once
#include <glassc/associative.h>
#include <tuple>

namespace std::__glassc {

template <class Table> class unique_map : public associative<Table> {
    using base_class = associative<Table>;
    using key_slot = typename base_class::key_slot;

public:
    using key_type = typename base_class::key_type;
    using iterator = typename base_class::iterator;
    using const_iterator = typename base_class::const_iterator;
    using base_class::base_class;

    auto& operator[](const key_type& key) { return find_or_add(key); }
    auto& operator[](key_type&& key) { return find_or_add(std::move(key)); }
    auto& at(const key_type& key) { return checked(this->find(key))->second; }
    auto& at(const key_type& key) const { return checked(this->find(key))->second; }

#define GLASSC_BY_KEY(KeyReference) \
    template <class... Args> pair<iterator, bool> try_emplace(KeyReference key, Args&&... args) { \
        return this->place_probed(key, piecewise_construct, std::forward_as_tuple(static_cast<KeyReference>(key)), \
                                  std::forward_as_tuple(std::forward<Args>(args)...)); \
    } \
    template <class... Args> iterator try_emplace(const_iterator hint, KeyReference key, Args&&... args) { \
        return place_pieces(this->locate(hint, key), static_cast<KeyReference>(key), std::forward<Args>(args)...) \
            .first; \
    } \
    template <class Mapped> pair<iterator, bool> insert_or_assign(KeyReference key, Mapped&& mapped) { \
        auto placed = this->place_probed(key, static_cast<KeyReference>(key), std::forward<Mapped>(mapped)); \
        if (!placed.second) placed.first->second = std::forward<Mapped>(mapped); \
        return placed; \
    } \
    template <class Mapped> iterator insert_or_assign(const_iterator hint, KeyReference key, Mapped&& mapped) { \
        return place_or_assign(this->locate(hint, key), static_cast<KeyReference>(key), std::forward<Mapped>(mapped)) \
            .first; \
    }
    GLASSC_BY_KEY(const key_type&)
    GLASSC_BY_KEY(key_type&&)
#undef GLASSC_BY_KEY

private:
    template <class Iterator> Iterator checked(Iterator position) const {
        if (position == this->end()) __throw_out_of_range(Table::is_ordered ? "map::at" : "unordered_map::at");
        return position;
    }

    template <class Given> auto& find_or_add(Given&& key) {
        key_slot slot = this->probe(key);
        auto* found = static_cast<typename base_class::stored_node*>(slot.existing);
        return (found ? found : add_absent(slot, std::forward<Given>(key)))->value.second;
    }

    // Apart, so that the search is small enough to be inlined.
    template <class Given> [[gnu::noinline]] auto* add_absent(key_slot slot, Given&& key) {
        typename base_class::node_guard made{
            this->allocator_,
            __glassc::make_node(this->allocator_, only_first(), std::forward<Given>(key), only_first())};
        this->link(this->settle(slot, made.node), made.node);
        return made.release();
    }

    template <class Given, class... Args>
    pair<iterator, bool> place_pieces(key_slot slot, Given&& key, Args&&... args) {
        return this->place(slot, piecewise_construct, std::forward_as_tuple(std::forward<Given>(key)),
                           std::forward_as_tuple(std::forward<Args>(args)...));
    }

    template <class Given, class Mapped>
    pair<iterator, bool> place_or_assign(key_slot slot, Given&& key, Mapped&& mapped) {
        if (slot.existing) iterator(slot.existing)->second = std::forward<Mapped>(mapped);
        return this->place(slot, std::forward<Given>(key), std::forward<Mapped>(mapped));
    }
};

} // namespace std::__glassc

// The deduction guides and the swap of a map.
#define GLASSC_MAP_FUNCTIONS(name) \
    template <class Key, class T> name(initializer_list<pair<Key, T>>) -> name<remove_const_t<Key>, T>; \
    template <class Input, class Pair = __glassc::value_of<Input>> \
    name(Input, Input) -> name<remove_const_t<typename Pair::first_type>, typename Pair::second_type>; \
    GLASSC_SWAP((class Key, class T, class... Rest), name<Key, T, Rest...>) \
    GLASSC_SINCE_20(GLASSC_ERASE_IF(name))
