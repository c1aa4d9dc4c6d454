// The owning pointer of C++98, whose "copy" takes the object away. Textbooks use it, and g++ keeps it.
#pragma once
#include <glassc/move.h>

namespace std {

// Carries the object out of a temporary auto_ptr, to which the copy constructor cannot bind.
template <class T> struct auto_ptr_ref {
    T* object;
};

template <class T> class auto_ptr {
    T* object_;

public:
    using element_type = T;

    explicit auto_ptr(T* object = nullptr) noexcept : object_(object) {}
    auto_ptr(auto_ptr& other) noexcept : object_(other.release()) {}
    template <class U> auto_ptr(auto_ptr<U>& other) noexcept : object_(other.release()) {}
    auto_ptr(auto_ptr_ref<T> carried) noexcept : object_(carried.object) {}
    ~auto_ptr() { delete object_; }

    auto_ptr& operator=(auto_ptr& other) noexcept { return reset(other.release()), *this; }
    template <class U> auto_ptr& operator=(auto_ptr<U>& other) noexcept { return reset(other.release()), *this; }
    auto_ptr& operator=(auto_ptr_ref<T> carried) noexcept { return reset(carried.object), *this; }
    template <class U> operator auto_ptr_ref<U>() noexcept { return {release()}; }
    template <class U> operator auto_ptr<U>() noexcept { return auto_ptr<U>(release()); }

    T& operator*() const noexcept { return *object_; }
    T* operator->() const noexcept { return object_; }
    T* get() const noexcept { return object_; }
    T* release() noexcept {
        T* released = object_;
        object_ = nullptr;
        return released;
    }
    void reset(T* replacement = nullptr) noexcept {
        if (replacement != object_) delete object_;
        object_ = replacement;
    }
};

template <> class auto_ptr<void> {
public:
    using element_type = void;
};

} // namespace std
