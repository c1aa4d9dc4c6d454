// The default allocator [default.allocator].
#pragma once
#include <glassc/move.h>
#include <new>
#if __cplusplus >= 202002L
#define __cpp_lib_constexpr_dynamic_alloc 201907L
#endif

// An allocator of a program's own declares `allocate`. It may bring its own kind of pointer, and counts every block.
#pragma glassc lacks allocate uses_allocator

namespace std {

template <class T> class allocator {
public:
    using value_type = T;
    using size_type = size_t;
    using difference_type = ptrdiff_t;
    using propagate_on_container_move_assignment = true_type;
    using is_always_equal = true_type;

    allocator() = default;
    // Not defaulted: g++ passes and returns an allocator in memory.
    constexpr allocator(const allocator&) noexcept {}
    template <class U> constexpr allocator(const allocator<U>&) noexcept {}
    allocator& operator=(const allocator&) = default;

    GLASSC_CONSTEXPR20 T* allocate(size_t count GLASSC_BEFORE_20(, const void* = nullptr)) {
        if (count > __PTRDIFF_MAX__ / sizeof(T)) {
            if (count > size_t(-1) / sizeof(T)) __throw_bad_array_new_length();
            __throw_bad_alloc();
        }
        if constexpr (alignof(T) > 16)
            return static_cast<T*>(::operator new(count * sizeof(T), align_val_t(alignof(T))));
        else return static_cast<T*>(::operator new(count * sizeof(T)));
    }
    GLASSC_CONSTEXPR20 void deallocate(T* block, size_t count) {
        if constexpr (alignof(T) > 16) ::operator delete(block, count * sizeof(T), align_val_t(alignof(T)));
        else ::operator delete(block, count * sizeof(T));
    }

#if __cplusplus < 202002L
    using pointer = T*;
    using const_pointer = const T*;
    using reference = T&;
    using const_reference = const T&;
    template <class U> struct rebind {
        using other = allocator<U>;
    };
    template <class U, class... Args> GLASSC_CONSTEXPR20 void construct(U* place, Args&&... args) {
        ::new ((void*)place) U(std::forward<Args>(args)...);
    }
    template <class U> GLASSC_CONSTEXPR20 void destroy(U* object) { object->~U(); }
    GLASSC_CONSTEXPR20 T* address(T& object) const noexcept { return std::addressof(object); }
    GLASSC_CONSTEXPR20 const T* address(const T& object) const noexcept { return std::addressof(object); }
    GLASSC_CONSTEXPR20 size_t max_size() const noexcept { return __PTRDIFF_MAX__ / sizeof(T); }
#endif

    template <class U> constexpr bool operator==(const allocator<U>&) const noexcept { return true; }
    template <class U> constexpr bool operator!=(const allocator<U>&) const noexcept { return false; }
};

template <> class allocator<void> {
public:
    using value_type = void;

#if __cplusplus < 202002L
    using pointer = void*;
    using const_pointer = const void*;
    template <class U> struct rebind {
        using other = allocator<U>;
    };
#endif

    allocator() = default;
    template <class U> constexpr allocator(const allocator<U>&) noexcept {}
};

} // namespace std
