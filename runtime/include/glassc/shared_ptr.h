// Shared ownership [util.smartptr]. Both kinds of pointer hold the object's address and its control block.
#pragma once
#include <glassc/control_block.h>
#include <glassc/unique_ptr.h>

namespace std {

GLASSC_EXPORTED_EXCEPTION(bad_weak_ptr, exception)

template <class T> class shared_ptr;
template <class T> class weak_ptr;
template <class T> class enable_shared_from_this;

namespace __glassc {
template <class T> weak_ptr<T>& weak_self(const enable_shared_from_this<T>* object) noexcept {
    return object->weak_self_;
}
template <class T> using weak_self_probe = decltype(__glassc::weak_self((T*)nullptr));
} // namespace __glassc

// What shared_ptr and weak_ptr have in common. `add` names the count that a copy raises.
#define GLASSC_COUNTED_POINTER(name, add) \
    template <class> friend class shared_ptr; \
    template <class> friend class weak_ptr; \
    template <class U> using if_takes = __glassc::when<__glassc::is_compatible<U, T>>; \
\
    remove_extent_t<T>* object_ = nullptr; \
    __glassc::control_block* block_ = nullptr; \
\
public: \
    using element_type = remove_extent_t<T>; \
    constexpr name() noexcept {} \
    name(const name& other) noexcept : object_(other.object_), block_(other.block_) { \
        if (block_) block_->add(); \
    } \
    name(name&& other) noexcept : object_(other.object_), block_(other.block_) { \
        other.object_ = nullptr, other.block_ = nullptr; \
    } \
    name& operator=(const name& other) noexcept { return name(other).swap(*this), *this; } \
    name& operator=(name&& other) noexcept { return name(std::move(other)).swap(*this), *this; } \
    void swap(name& other) noexcept { std::swap(object_, other.object_), std::swap(block_, other.block_); } \
    void reset() noexcept { name().swap(*this); } \
    long use_count() const noexcept { return block_ ? block_->owners() : 0; } \
    template <class Other> bool owner_before(const Other& other) const noexcept { return block_ < other.block_; }

template <class T> class shared_ptr {
    GLASSC_COUNTED_POINTER(shared_ptr, add_owner)
    using weak_type = weak_ptr<T>;

private:
    template <class U>
    using if_owns = __glassc::when<__is_convertible(U*, element_type*) &&
                                   (!__is_array(T) || __is_same(__remove_cv(U), __remove_cv(element_type)))>;

public:
    constexpr shared_ptr(nullptr_t) noexcept {}
    template <class U, if_owns<U> = 0> explicit shared_ptr(U* object) {
        static_assert(sizeof(U) > 0, "the type must be complete where shared_ptr takes it over");
        try {
            adopt(object, new __glassc::plain_block<U, __is_array(T)>(object));
        } catch (...) {
            __glassc::plain_block<U, __is_array(T)>(object).destroy_object();
            throw;
        }
    }
    // The control block comes from operator new, whatever allocator is given.
    template <class U, class Deleter, class... Allocator, if_owns<U> = 0>
    shared_ptr(U* object, Deleter deleter, const Allocator&...) {
        try {
            adopt(object, new __glassc::pointer_block<U*, Deleter>(object, deleter));
        } catch (...) {
            deleter(object);
            throw;
        }
    }
    template <class Deleter, class... Allocator>
    shared_ptr(nullptr_t, Deleter deleter, const Allocator&...) {
        try {
            block_ = new __glassc::pointer_block<nullptr_t, Deleter>(nullptr, deleter);
        } catch (...) {
            deleter(nullptr);
            throw;
        }
    }
    template <class U, if_owns<U> = 0> shared_ptr(auto_ptr<U>&& owner) {
        auto* block = new __glassc::plain_block<U, false>(owner.get());
        adopt(owner.release(), block);
    }
    template <class U, class Deleter, if_takes<U> = 0> shared_ptr(unique_ptr<U, Deleter>&& owner) {
        if (!owner) return;
        conditional_t<__is_reference(Deleter), reference_wrapper<__remove_reference_t(Deleter)>, Deleter&> deleter =
            owner.get_deleter();
        auto* block = new __glassc::pointer_block<decltype(owner.get()), __remove_reference_t(decltype(deleter))>(
            owner.get(), deleter);
        adopt(owner.release(), block);
    }

    // Points at one thing, usually a part, while it owns another.
    template <class U>
    shared_ptr(const shared_ptr<U>& owner, element_type* object) noexcept : object_(object), block_(owner.block_) {
        if (block_) block_->add_owner();
    }
#if __cplusplus >= 202002L
    template <class U>
    shared_ptr(shared_ptr<U>&& owner, element_type* object) noexcept : object_(object), block_(owner.block_) {
        owner.object_ = nullptr, owner.block_ = nullptr;
    }
#endif
    template <class U, if_takes<U> = 0>
    shared_ptr(const shared_ptr<U>& other) noexcept : shared_ptr(other, other.object_) {}
    template <class U, if_takes<U> = 0>
    shared_ptr(shared_ptr<U>&& other) noexcept : object_(other.object_), block_(other.block_) {
        other.object_ = nullptr;
        other.block_ = nullptr;
    }
    template <class U, if_takes<U> = 0> explicit shared_ptr(const weak_ptr<U>& observer) : shared_ptr(observer.lock()) {
        if (!block_) throw bad_weak_ptr();
    }
    ~shared_ptr() {
        if (block_) block_->drop_owner();
    }

    template <class U, if_takes<U> = 0> shared_ptr& operator=(const shared_ptr<U>& other) noexcept {
        return shared_ptr(other).swap(*this), *this;
    }
    template <class U, if_takes<U> = 0> shared_ptr& operator=(shared_ptr<U>&& other) noexcept {
        return shared_ptr(std::move(other)).swap(*this), *this;
    }
    template <class U, class... Rest> void reset(U* object, Rest... rest) {
        shared_ptr(object, std::move(rest)...).swap(*this);
    }

    element_type* get() const noexcept { return object_; }
    add_lvalue_reference_t<element_type> operator*() const noexcept { return *object_; }
    element_type* operator->() const noexcept { return object_; }
    template <class Array = T, __glassc::when<__is_array(Array)> = 0>
    remove_extent_t<Array>& operator[](ptrdiff_t index) const {
        return object_[index];
    }
    explicit operator bool() const noexcept { return object_; }
    bool unique() const noexcept { return use_count() == 1; }

private:
    template <class U, class Allocator, class... Args>
    friend shared_ptr<U> allocate_shared(const Allocator& allocator, Args&&... args);
    template <class Deleter, class U> friend Deleter* get_deleter(const shared_ptr<U>& owner) noexcept;

    // Becomes the first owner, and tells the object so if it derives from enable_shared_from_this.
    template <class U> void adopt(U* object, __glassc::control_block* block) noexcept {
        object_ = object;
        block_ = block;
        if constexpr (!__is_array(T) && __glassc::detect<void, __glassc::weak_self_probe, U>)
            if (object && __glassc::weak_self(object).expired())
                __glassc::weak_self(object) = shared_ptr<__remove_cv(U)>(*this, const_cast<__remove_cv(U)*>(object));
    }
};

template <class T> class weak_ptr {
    GLASSC_COUNTED_POINTER(weak_ptr, add_observer)

    template <class U, if_takes<U> = 0>
    weak_ptr(const shared_ptr<U>& owner) noexcept : object_(owner.object_), block_(owner.block_) {
        if (block_) block_->add_observer();
    }
    // Converting to a virtual base reads the object, so it has to be alive meanwhile.
    template <class U, if_takes<U> = 0>
    weak_ptr(const weak_ptr<U>& other) noexcept : object_(other.lock().get()), block_(other.block_) {
        if (block_) block_->add_observer();
    }
    ~weak_ptr() {
        if (block_) block_->drop_observer();
    }

    bool expired() const noexcept { return use_count() == 0; }
    shared_ptr<T> lock() const noexcept {
        shared_ptr<T> owner;
        if (block_ && block_->try_add_owner()) owner.object_ = object_, owner.block_ = block_;
        return owner;
    }
};
#undef GLASSC_COUNTED_POINTER

template <class T> shared_ptr(weak_ptr<T>) -> shared_ptr<T>;
template <class T, class Deleter> shared_ptr(unique_ptr<T, Deleter>) -> shared_ptr<T>;
template <class T> weak_ptr(shared_ptr<T>) -> weak_ptr<T>;
GLASSC_SMART_POINTER_FUNCTIONS(shared_ptr, (class T), shared_ptr<T>)
GLASSC_SWAP((class T), weak_ptr<T>)

template <class Char, class Traits, class T>
basic_ostream<Char, Traits>& operator<<(basic_ostream<Char, Traits>& stream, const shared_ptr<T>& owner) {
    return stream << owner.get();
}

template <class T> class enable_shared_from_this {
    template <class U> friend weak_ptr<U>& __glassc::weak_self(const enable_shared_from_this<U>* object) noexcept;

    mutable weak_ptr<T> weak_self_;

protected:
    constexpr enable_shared_from_this() noexcept {}
    // A copy of the object has owners of its own.
    enable_shared_from_this(const enable_shared_from_this&) noexcept {}
    enable_shared_from_this& operator=(const enable_shared_from_this&) noexcept { return *this; }

public:
    shared_ptr<T> shared_from_this() { return shared_ptr<T>(weak_self_); }
    shared_ptr<const T> shared_from_this() const { return shared_ptr<const T>(weak_self_); }
    weak_ptr<T> weak_from_this() noexcept { return weak_self_; }
    weak_ptr<const T> weak_from_this() const noexcept { return weak_self_; }
};

template <class T, class Allocator, class... Args>
shared_ptr<T> allocate_shared(const Allocator& allocator, Args&&... args) {
    using Block = __glassc::object_block<__remove_cv(T), Allocator>;
    Block* block = ::new ((void*)__glassc::rebound<Allocator, Block>(allocator).allocate(1)) Block(allocator);
    auto* object = reinterpret_cast<__remove_cv(T)*>(block->storage);
    try {
        __glassc::construct_with(block->allocator, object, std::forward<Args>(args)...);
    } catch (...) {
        block->destroy_block();
        throw;
    }
    shared_ptr<T> owner;
    owner.adopt(object, block);
    return owner;
}

template <class T, class... Args> GLASSC_SINCE_20(requires(!__is_array(T))) shared_ptr<T> make_shared(Args&&... args) {
    return std::allocate_shared<T>(allocator<__remove_cv(T)>(), std::forward<Args>(args)...);
}

template <class Deleter, class T> Deleter* get_deleter(const shared_ptr<T>& owner) noexcept {
    return owner.block_ ? static_cast<Deleter*>(owner.block_->deleter(typeid(Deleter))) : nullptr;
}

#define GLASSC_POINTER_CAST(kind) \
    template <class T, class U> shared_ptr<T> kind##_pointer_cast(const shared_ptr<U>& owner) noexcept { \
        return shared_ptr<T>(owner, kind##_cast<remove_extent_t<T>*>(owner.get())); \
    } \
    GLASSC_SINCE_20(template <class T, class U> shared_ptr<T> kind##_pointer_cast(shared_ptr<U>&& owner) noexcept { \
        return shared_ptr<T>(std::move(owner), kind##_cast<remove_extent_t<T>*>(owner.get())); \
    })
GLASSC_POINTER_CAST(static)
GLASSC_POINTER_CAST(const)
GLASSC_POINTER_CAST(reinterpret)
#undef GLASSC_POINTER_CAST

template <class T, class U> shared_ptr<T> dynamic_pointer_cast(const shared_ptr<U>& owner) noexcept {
    T* object = dynamic_cast<T*>(owner.get());
    return object ? shared_ptr<T>(owner, object) : shared_ptr<T>();
}
#if __cplusplus >= 202002L
template <class T, class U> shared_ptr<T> dynamic_pointer_cast(shared_ptr<U>&& owner) noexcept {
    T* object = dynamic_cast<T*>(owner.get());
    return object ? shared_ptr<T>(std::move(owner), object) : shared_ptr<T>();
}
#endif

template <class Pointer = void> struct owner_less {
    using first_argument_type = Pointer;
    using second_argument_type = Pointer;
    using result_type = bool;
    using is_transparent = void;
    template <class A, class B> bool operator()(const A& a, const B& b) const noexcept { return a.owner_before(b); }
};

} // namespace std
