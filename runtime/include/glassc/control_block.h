// What the shared_ptrs and weak_ptrs to one object share: two counts, and the way to end the object.
// The layout and the order of the virtual functions are libstdc++'s, so either side can release it.
#pragma once
#include <glassc/allocator_traits.h>
#include <typeinfo>

// True until the program starts its first thread.
extern "C" char __libc_single_threaded;

namespace std::__glassc {

class control_block {
    int owners_ = 1;
    int observers_ = 1; // The weak_ptrs, plus one for all the owners together.

    static int add(int& count, int change) noexcept {
        return __libc_single_threaded ? count += change : __atomic_add_fetch(&count, change, __ATOMIC_ACQ_REL);
    }

public:
    virtual ~control_block() {}
    virtual void destroy_object() noexcept = 0;
    virtual void destroy_block() noexcept { delete this; }
    virtual void* deleter(const type_info&) noexcept { return nullptr; }

    long owners() const noexcept { return __atomic_load_n(&owners_, __ATOMIC_RELAXED); }
    void add_owner() noexcept { add(owners_, 1); }
    void add_observer() noexcept { add(observers_, 1); }
    void drop_owner() noexcept {
        if (add(owners_, -1) != 0) return;
        destroy_object();
        drop_observer();
    }
    void drop_observer() noexcept {
        if (add(observers_, -1) == 0) destroy_block();
    }

    // Fails if the object has been destroyed.
    bool try_add_owner() noexcept {
        int seen = owners();
        while (seen != 0 &&
               !__atomic_compare_exchange_n(&owners_, &seen, seen + 1, true, __ATOMIC_ACQ_REL, __ATOMIC_RELAXED)) {
        }
        return seen != 0;
    }
};

// For an object that was made before its first owner.
template <class Pointer, class Deleter> struct pointer_block final : control_block {
    [[no_unique_address]] Deleter delete_object;
    Pointer object;

    pointer_block(Pointer object, Deleter& deleter) : delete_object(std::move(deleter)), object(object) {}
    void destroy_object() noexcept override { delete_object(object); }
    void* deleter(const type_info& wanted) noexcept override {
        return wanted == typeid(Deleter) ? std::addressof(delete_object) : nullptr;
    }
};

// The same, deleting the object as the type that it was given as.
template <class T, bool IsArray> struct plain_block final : control_block {
    T* object;

    explicit plain_block(T* object) : object(object) {}
    void destroy_object() noexcept override {
        if constexpr (IsArray) delete[] object;
        else delete object;
    }
};

// For make_shared: the object lies inside, so that one allocation serves both.
template <class T, class Allocator> struct object_block final : control_block {
    [[no_unique_address]] rebound<Allocator, T> allocator;
    alignas(T) unsigned char storage[sizeof(T)];

    explicit object_block(const Allocator& allocator) : allocator(allocator) {}
    void destroy_object() noexcept override { __glassc::destroy_with(allocator, reinterpret_cast<T*>(storage)); }
    void destroy_block() noexcept override {
        rebound<Allocator, object_block> block_allocator(allocator);
        this->~object_block();
        block_allocator.deallocate(this, 1);
    }
};

} // namespace std::__glassc
