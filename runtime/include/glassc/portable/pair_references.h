// libstdc++ 12's pair cannot refer into a mutable pair of values, so the common reference is to const.
#pragma once

namespace std {

template <class Key, class T, class Value, template <class> class AsLeft, template <class> class AsRight>
requires same_as<remove_const_t<T>, Value>
struct basic_common_reference<pair<const Key&, T&>, pair<Key, Value>, AsLeft, AsRight> {
    using type = pair<const Key&, const T&>;
};
template <class Key, class T, class Value, template <class> class AsLeft, template <class> class AsRight>
requires same_as<remove_const_t<T>, Value>
struct basic_common_reference<pair<Key, Value>, pair<const Key&, T&>, AsLeft, AsRight> {
    using type = pair<const Key&, const T&>;
};

} // namespace std
