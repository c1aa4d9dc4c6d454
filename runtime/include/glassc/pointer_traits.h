// What a pointer, or a class that acts as one, points to [pointer.traits].
#pragma once
#include <glassc/move.h>

namespace std {

namespace __glassc {

// A class that names neither its element nor its rebound form has them as its first template argument.
template <class Pointer> struct first_argument {};
template <template <class...> class Pointer, class T, class... Rest> struct first_argument<Pointer<T, Rest...>> {
    using type = T;
    template <class U> using replaced_by = Pointer<U, Rest...>;
};

template <class Pointer, class = void> struct pointed_element : first_argument<Pointer> {};
template <class Pointer> struct pointed_element<Pointer, void_t<typename Pointer::element_type>> {
    using type = typename Pointer::element_type;
};
template <class T> struct pointed_element<T*> {
    using type = T;
};

template <class Pointer, class U, class = void> struct rebound_pointer {
    using type = typename first_argument<Pointer>::template replaced_by<U>;
};
template <class Pointer, class U> struct rebound_pointer<Pointer, U, void_t<typename Pointer::template rebind<U>>> {
    using type = typename Pointer::template rebind<U>;
};
template <class T, class U> struct rebound_pointer<T*, U> {
    using type = U*;
};

template <class Pointer, class = void> struct pointer_difference {
    using type = ptrdiff_t;
};
template <class Pointer> struct pointer_difference<Pointer, void_t<typename Pointer::difference_type>> {
    using type = typename Pointer::difference_type;
};

template <class Pointer, class = void> struct pointer_members {};
template <class Pointer> struct pointer_members<Pointer, void_t<typename pointed_element<Pointer>::type>> {
    using pointer = Pointer;
    using element_type = typename pointed_element<Pointer>::type;
    using difference_type = typename pointer_difference<Pointer>::type;
    template <class U> using rebind = typename rebound_pointer<Pointer, U>::type;

    static GLASSC_CONSTEXPR20 Pointer
    pointer_to(conditional_t<__is_void(element_type), unmatchable, element_type>& object) noexcept(__is_pointer(Pointer)) {
        if constexpr (__is_pointer(Pointer)) return __builtin_addressof(object);
        else return Pointer::pointer_to(object);
    }
};

} // namespace __glassc

template <class Pointer> struct pointer_traits : __glassc::pointer_members<Pointer> {};

} // namespace std
