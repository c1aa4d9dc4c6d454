// Forwards a member as its owner would be [forward].
#pragma once

namespace std {

template <class Model, class T> [[nodiscard]] constexpr auto&& forward_like(T&& value) noexcept {
    using Object =
        conditional_t<is_const_v<remove_reference_t<Model>>, const remove_reference_t<T>, remove_reference_t<T>>;
    return static_cast<conditional_t<is_lvalue_reference_v<Model>, Object&, Object&&>>(value);
}

} // namespace std
