// Atomic access to a shared_ptr [util.smartptr.shared.atomic], under libstdc++.so's pool of locks.
#pragma once
#include <atomic>
#include <glassc/shared_ptr.h>

namespace std {

struct _Sp_locker {
    _Sp_locker(const void* first, const void* second) noexcept;
    _Sp_locker(const _Sp_locker&) = delete;
    ~_Sp_locker();

private:
    unsigned char keys_[2];
};

template <class T> bool atomic_is_lock_free(const shared_ptr<T>*) { return false; }

template <class T> shared_ptr<T> atomic_load(const shared_ptr<T>* place) {
    _Sp_locker held(place, place);
    return *place;
}

template <class T> shared_ptr<T> atomic_exchange(shared_ptr<T>* place, shared_ptr<T> wanted) {
    _Sp_locker held(place, place);
    place->swap(wanted);
    return wanted;
}

template <class T> void atomic_store(shared_ptr<T>* place, shared_ptr<T> wanted) {
    std::atomic_exchange(place, std::move(wanted));
}

template <class T>
bool atomic_compare_exchange_strong(shared_ptr<T>* place, shared_ptr<T>* expected, shared_ptr<T> wanted) {
    shared_ptr<T> replaced; // Released after the lock, as that may run a destructor.
    _Sp_locker held(place, expected);
    if (*place == *expected && !place->owner_before(*expected) && !expected->owner_before(*place))
        return place->swap(wanted), true;
    replaced.swap(*expected);
    *expected = *place;
    return false;
}

template <class T>
bool atomic_compare_exchange_weak(shared_ptr<T>* place, shared_ptr<T>* expected, shared_ptr<T> wanted) {
    return std::atomic_compare_exchange_strong(place, expected, std::move(wanted));
}

template <class T> shared_ptr<T> atomic_load_explicit(const shared_ptr<T>* place, memory_order) {
    return std::atomic_load(place);
}

#define GLASSC_EXPLICIT(name) \
    template <class T> auto name##_explicit(shared_ptr<T>* place, shared_ptr<T> wanted, memory_order) { \
        return std::name(place, std::move(wanted)); \
    }
#define GLASSC_EXPLICIT_COMPARISON(name) \
    template <class T> \
    bool name##_explicit(shared_ptr<T>* place, shared_ptr<T>* expected, shared_ptr<T> wanted, memory_order, \
                         memory_order) { \
        return std::name(place, expected, std::move(wanted)); \
    }
GLASSC_EXPLICIT(atomic_store)
GLASSC_EXPLICIT(atomic_exchange)
GLASSC_EXPLICIT_COMPARISON(atomic_compare_exchange_strong)
GLASSC_EXPLICIT_COMPARISON(atomic_compare_exchange_weak)
#undef GLASSC_EXPLICIT
#undef GLASSC_EXPLICIT_COMPARISON

} // namespace std
