// How containers use any allocator, filling in what it leaves out [allocator.traits].
// A container here has std::allocator or a class derived from it, so its pointers are plain ones.
#pragma once
#include <glassc/allocator.h>
#include <glassc/pointer_traits.h>

#define __cpp_lib_allocator_traits_is_always_equal 201411L
#define __cpp_lib_incomplete_container_elements 201505L

namespace std {

namespace __glassc {

// Defines `name<A>`: A's member type of that name, or else the fallback.
#define GLASSC_OPTIONAL_TYPE(name, ...) \
    template <class A, class = void> struct name##_of : __VA_ARGS__ {}; \
    template <class A> struct name##_of<A, void_t<typename A::name>> : A::name {};
GLASSC_OPTIONAL_TYPE(propagate_on_container_copy_assignment, false_type)
GLASSC_OPTIONAL_TYPE(propagate_on_container_move_assignment, false_type)
GLASSC_OPTIONAL_TYPE(propagate_on_container_swap, false_type)
GLASSC_OPTIONAL_TYPE(is_always_equal, bool_constant<__is_empty(A)>)
#undef GLASSC_OPTIONAL_TYPE

// The same for a member that is any type. A fallback is formed only where it is needed.
#define GLASSC_OPTIONAL_ALIAS(name, ...) \
    template <class A, class = void> struct allocator_##name { \
        using type = __VA_ARGS__; \
    }; \
    template <class A> struct allocator_##name<A, void_t<typename A::name>> { \
        using type = typename A::name; \
    };
GLASSC_OPTIONAL_ALIAS(pointer, typename A::value_type*)
template <class A, class T>
using pointer_like = typename pointer_traits<typename allocator_pointer<A>::type>::template rebind<T>;
GLASSC_OPTIONAL_ALIAS(const_pointer, pointer_like<A, const typename A::value_type>)
GLASSC_OPTIONAL_ALIAS(void_pointer, pointer_like<A, void>)
GLASSC_OPTIONAL_ALIAS(const_void_pointer, pointer_like<A, const void>)
GLASSC_OPTIONAL_ALIAS(difference_type, typename pointer_traits<typename allocator_pointer<A>::type>::difference_type)
GLASSC_OPTIONAL_ALIAS(size_type, make_unsigned_t<typename allocator_difference_type<A>::type>)
#undef GLASSC_OPTIONAL_ALIAS

template <class Template, class T> struct with_first_argument;
template <template <class...> class Template, class Old, class... Rest, class T>
struct with_first_argument<Template<Old, Rest...>, T> {
    using type = Template<T, Rest...>;
};
template <class A, class T, class = void> struct rebinding : with_first_argument<A, T> {};
template <class A, class T> struct rebinding<A, T, void_t<typename A::template rebind<T>::other>> {
    using type = typename A::template rebind<T>::other;
};
template <class A, class T> using rebound = typename rebinding<A, T>::type;

template <class A, class T, class... Args>
using construct_probe = decltype(std::declval<A&>().construct((T*)nullptr, std::declval<Args>()...));
template <class A, class T> using destroy_probe = decltype(std::declval<A&>().destroy((T*)nullptr));
template <class A> using max_size_probe = decltype(std::declval<const A&>().max_size());
template <class A> using select_probe = decltype(std::declval<const A&>().select_on_container_copy_construction());

// With the default allocator, containers may skip its members, and copy bytes where the type allows.
template <class A> inline constexpr bool is_default_allocator = false;
template <class T> inline constexpr bool is_default_allocator<allocator<T>> = true;

template <class A, class T, class... Args>
GLASSC_CONSTEXPR20 void construct_with(A& allocator, T* place, Args&&... args) {
    if constexpr (is_default_allocator<A>) ::new ((void*)place) T(std::forward<Args>(args)...);
    else if constexpr (detect<void, construct_probe, A, T, Args...>)
        allocator.construct(place, std::forward<Args>(args)...);
    else ::new ((void*)place) T(std::forward<Args>(args)...);
}

template <class A, class T> GLASSC_CONSTEXPR20 void destroy_with(A& allocator, T* object) {
    if constexpr (is_default_allocator<A>) object->~T();
    else if constexpr (detect<void, destroy_probe, A, T>) allocator.destroy(object);
    else object->~T();
}

template <class A, class T> GLASSC_CONSTEXPR20 void destroy_with(A& allocator, T* first, T* last) {
    if constexpr (!is_default_allocator<A> || !__is_trivially_destructible(T))
        for (; first != last; ++first) __glassc::destroy_with(allocator, first);
}

template <class A> GLASSC_CONSTEXPR20 A allocator_for_copy(const A& allocator) {
    if constexpr (is_default_allocator<A>) return A();
    else if constexpr (detect<void, select_probe, A>) return allocator.select_on_container_copy_construction();
    else return allocator;
}

// Whether move assignment can always take over the other container's memory.
template <class A>
inline constexpr bool always_takes_memory =
    propagate_on_container_move_assignment_of<A>::value || is_always_equal_of<A>::value;

} // namespace __glassc

template <class A> struct allocator_traits {
    using allocator_type = A;
    using value_type = typename A::value_type;
    using pointer = typename __glassc::allocator_pointer<A>::type;
    using const_pointer = typename __glassc::allocator_const_pointer<A>::type;
    using void_pointer = typename __glassc::allocator_void_pointer<A>::type;
    using const_void_pointer = typename __glassc::allocator_const_void_pointer<A>::type;
    using size_type = typename __glassc::allocator_size_type<A>::type;
    using difference_type = typename __glassc::allocator_difference_type<A>::type;
    using propagate_on_container_copy_assignment = typename __glassc::propagate_on_container_copy_assignment_of<A>::type;
    using propagate_on_container_move_assignment = typename __glassc::propagate_on_container_move_assignment_of<A>::type;
    using propagate_on_container_swap = typename __glassc::propagate_on_container_swap_of<A>::type;
    using is_always_equal = typename __glassc::is_always_equal_of<A>::type;
    template <class T> using rebind_alloc = __glassc::rebound<A, T>;
    template <class T> using rebind_traits = allocator_traits<rebind_alloc<T>>;

    static GLASSC_CONSTEXPR20 pointer allocate(A& allocator, size_type count, const_void_pointer = nullptr) {
        return allocator.allocate(count);
    }
    static GLASSC_CONSTEXPR20 void deallocate(A& allocator, pointer block, size_type count) {
        allocator.deallocate(block, count);
    }
    template <class T, class... Args> static GLASSC_CONSTEXPR20 void construct(A& allocator, T* place, Args&&... args) {
        __glassc::construct_with(allocator, place, std::forward<Args>(args)...);
    }
    template <class T> static GLASSC_CONSTEXPR20 void destroy(A& allocator, T* object) {
        __glassc::destroy_with(allocator, object);
    }
    static GLASSC_CONSTEXPR20 A select_on_container_copy_construction(const A& allocator) {
        return __glassc::allocator_for_copy(allocator);
    }
    static GLASSC_CONSTEXPR20 size_type max_size(const A& allocator) noexcept {
        if constexpr (__glassc::detect<void, __glassc::max_size_probe, A>) return allocator.max_size();
        else return size_type(-1) / sizeof(value_type);
    }
};

} // namespace std
