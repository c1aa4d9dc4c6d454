// A reference that can be copied and reseated [refwrap].
#pragma once
#include <glassc/invoke.h>

namespace std {

template <class T> class reference_wrapper {
    T* target_;

    static constexpr T& bound(T& object) noexcept { return object; }
    static void bound(T&&) = delete;

public:
    using type = T;

    template <class U, __glassc::when<!__is_same(__remove_cvref(U), reference_wrapper)> = 0,
              class = decltype(bound(std::declval<U>()))>
    constexpr reference_wrapper(U&& object) noexcept(noexcept(bound(std::declval<U>())))
        : target_(std::addressof(bound(std::forward<U>(object)))) {}

    constexpr operator T&() const noexcept { return *target_; }
    constexpr T& get() const noexcept { return *target_; }
    template <class... Args> GLASSC_CONSTEXPR20 invoke_result_t<T&, Args...> operator()(Args&&... args) const {
        return __glassc::call_any(*target_, std::forward<Args>(args)...);
    }
};
template <class T> reference_wrapper(T&) -> reference_wrapper<T>;

template <class T> GLASSC_CONSTEXPR20 reference_wrapper<T> ref(T& object) noexcept { return object; }
template <class T> GLASSC_CONSTEXPR20 reference_wrapper<T> ref(reference_wrapper<T> wrapper) noexcept {
    return wrapper;
}
template <class T> void ref(const T&&) = delete;
template <class T> GLASSC_CONSTEXPR20 reference_wrapper<const T> cref(const T& object) noexcept { return object; }
template <class T> GLASSC_CONSTEXPR20 reference_wrapper<const T> cref(reference_wrapper<T> wrapper) noexcept {
    return wrapper.get();
}
template <class T> void cref(const T&&) = delete;

} // namespace std
