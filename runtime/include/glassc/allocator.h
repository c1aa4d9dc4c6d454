// The default allocator [default.allocator].
#pragma once
#include <glassc/move.h>
#include <new>

// An allocator of a program's own declares `allocate`. It may bring its own kind of pointer, and counts every block.
#pragma glassc lacks allocate uses_allocator

namespace std {

template <class T> class allocator {
public:
    using value_type = T;
    using size_type = size_t;
    using difference_type = ptrdiff_t;
    using pointer = T*;
    using const_pointer = const T*;
    using reference = T&;
    using const_reference = const T&;
    using propagate_on_container_move_assignment = true_type;
    using is_always_equal = true_type;
    template <class U> struct rebind {
        using other = allocator<U>;
    };

    allocator() = default;
    // Not defaulted: g++ passes and returns an allocator in memory.
    constexpr allocator(const allocator&) noexcept {}
    template <class U> constexpr allocator(const allocator<U>&) noexcept {}
    allocator& operator=(const allocator&) = default;

    T* allocate(size_t count, const void* = nullptr) {
        if (count > __PTRDIFF_MAX__ / sizeof(T)) {
            if (count > size_t(-1) / sizeof(T)) __throw_bad_array_new_length();
            __throw_bad_alloc();
        }
        if constexpr (alignof(T) > 16)
            return static_cast<T*>(::operator new(count * sizeof(T), align_val_t(alignof(T))));
        else return static_cast<T*>(::operator new(count * sizeof(T)));
    }
    void deallocate(T* block, size_t count) {
        if constexpr (alignof(T) > 16) ::operator delete(block, count * sizeof(T), align_val_t(alignof(T)));
        else ::operator delete(block, count * sizeof(T));
    }

    template <class U, class... Args> void construct(U* place, Args&&... args) {
        ::new ((void*)place) U(std::forward<Args>(args)...);
    }
    template <class U> void destroy(U* object) { object->~U(); }
    T* address(T& object) const noexcept { return std::addressof(object); }
    const T* address(const T& object) const noexcept { return std::addressof(object); }
    size_t max_size() const noexcept { return __PTRDIFF_MAX__ / sizeof(T); }

    template <class U> constexpr bool operator==(const allocator<U>&) const noexcept { return true; }
    template <class U> constexpr bool operator!=(const allocator<U>&) const noexcept { return false; }
};

template <> class allocator<void> {
public:
    using value_type = void;
    using pointer = void*;
    using const_pointer = const void*;
    template <class U> struct rebind {
        using other = allocator<U>;
    };

    allocator() = default;
    template <class U> constexpr allocator(const allocator<U>&) noexcept {}
};

} // namespace std
