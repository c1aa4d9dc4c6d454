// Constructing and destroying objects in raw memory [specialized.algorithms].
#pragma once
#include <glassc/iterator_adaptors.h>
#include <glassc/pair.h>
#include <new>
#if __cplusplus >= 202002L
#if __cplusplus > 202002L
#define __cpp_lib_constexpr_memory 202202L
#else
#define __cpp_lib_constexpr_memory 201811L
#endif
#endif

namespace std {

template <class T> GLASSC_CONSTEXPR20 void destroy_at(T* object) {
    if constexpr (__is_array(T))
        for (auto& element : *object) std::destroy_at(std::addressof(element));
    else object->~T();
}
#if __cplusplus >= 202002L
template <class T, class... Args>
constexpr auto construct_at(T* place, Args&&... args) noexcept(noexcept(::new ((void*)0) T(std::declval<Args>()...)))
    -> decltype(::new ((void*)0) T(std::declval<Args>()...)) {
    return ::new ((void*)place) T(std::forward<Args>(args)...);
}
#endif

#if __cplusplus >= 201703L
template <class Forward> GLASSC_CONSTEXPR20 void destroy(Forward first, Forward last) {
    for (; first != last; ++first) std::destroy_at(std::addressof(*first));
}
#endif

template <class Forward, class Count> GLASSC_CONSTEXPR20 Forward destroy_n(Forward first, Count count) {
    for (; count > 0; --count, (void)++first) std::destroy_at(std::addressof(*first));
    return first;
}

namespace __glassc {

// Calls build(place) for each position while more() holds. If it throws, destroys the objects already made.
template <class Forward, class More, class Build> Forward build_while(Forward first, More more, Build build) {
    Forward next = first;
    try {
        for (; more(); ++next) build((void*)std::addressof(*next));
    } catch (...) {
        for (; first != next; ++first) std::destroy_at(std::addressof(*first));
        throw;
    }
    return next;
}

} // namespace __glassc

template <class Input, class Forward> Forward uninitialized_copy(Input first, Input last, Forward out) {
    return __glassc::build_while(
        out, [&] { return first != last; },
        [&](void* place) { ::new (place) __glassc::value_of<Forward>(*first), ++first; });
}
template <class Input, class Count, class Forward> Forward uninitialized_copy_n(Input first, Count count, Forward out) {
    return __glassc::build_while(
        out, [&] { return count-- > 0; },
        [&](void* place) { ::new (place) __glassc::value_of<Forward>(*first), ++first; });
}
template <class Input, class Forward> Forward uninitialized_move(Input first, Input last, Forward out) {
    return std::uninitialized_copy(std::make_move_iterator(first), std::make_move_iterator(last), out);
}
template <class Input, class Count, class Forward>
pair<Input, Forward> uninitialized_move_n(Input first, Count count, Forward out) {
    out = __glassc::build_while(
        out, [&] { return count-- > 0; },
        [&](void* place) { ::new (place) __glassc::value_of<Forward>(std::move(*first)), ++first; });
    return {first, out};
}

template <class Forward, class Count, class T>
Forward uninitialized_fill_n(Forward first, Count count, const T& value) {
    return __glassc::build_while(
        first, [&] { return count-- > 0; }, [&](void* place) { ::new (place) __glassc::value_of<Forward>(value); });
}
template <class Forward, class Count> Forward uninitialized_default_construct_n(Forward first, Count count) {
    return __glassc::build_while(
        first, [&] { return count-- > 0; }, [](void* place) { ::new (place) __glassc::value_of<Forward>; });
}
template <class Forward, class Count> Forward uninitialized_value_construct_n(Forward first, Count count) {
    return __glassc::build_while(
        first, [&] { return count-- > 0; }, [](void* place) { ::new (place) __glassc::value_of<Forward>(); });
}
template <class Forward, class T> void uninitialized_fill(Forward first, Forward last, const T& value) {
    std::uninitialized_fill_n(first, std::distance(first, last), value);
}
template <class Forward> void uninitialized_default_construct(Forward first, Forward last) {
    std::uninitialized_default_construct_n(first, std::distance(first, last));
}
template <class Forward> void uninitialized_value_construct(Forward first, Forward last) {
    std::uninitialized_value_construct_n(first, std::distance(first, last));
}

} // namespace std
