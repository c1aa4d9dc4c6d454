// Erasing and extracting by whatever a transparent comparison or hash takes [associative.reqmts], [unord.req].
#pragma once

namespace std::__glassc {

template <class Container, class Key>
concept erases_by = (requires { typename Container::key_compare::is_transparent; } || requires {
                        typename Container::hasher::is_transparent;
                        typename Container::key_equal::is_transparent;
                    }) && !__is_convertible(Key, typename Container::iterator) &&
    !__is_convertible(Key, typename Container::const_iterator);

} // namespace std::__glassc

#define GLASSC_TRANSPARENT_ERASURE(Container) \
    template <class Other, class Own = Container> requires __glassc::erases_by<Own, Other> \
    size_t erase(Other&& key) { \
        size_t old_size = this->size(); \
        auto equals = this->equal_range(key); \
        return this->erase(equals.first, equals.second), old_size - this->size(); \
    } \
    template <class Other, class Own = Container> requires __glassc::erases_by<Own, Other> \
    node_type extract(Other&& key) { \
        auto position = this->find(key); \
        return position == this->end() ? node_type() : this->extract(position); \
    }
