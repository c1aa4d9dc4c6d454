// The sole owner of an object or an array [unique.ptr].
#pragma once
#include <glassc/hash.h>
#include <glassc/move.h>
#if __cplusplus >= 202002L
#include <compare>

#define __cpp_lib_smart_ptr_for_overwrite 202002L
#endif

namespace std {

template <class T> class auto_ptr;

template <class T> struct default_delete {
    default_delete() = default;
    template <class U, __glassc::when<__is_convertible(U*, T*)> = 0>
    GLASSC_CONSTEXPR23 default_delete(const default_delete<U>&) noexcept {}
    GLASSC_CONSTEXPR23 void operator()(T* object) const {
        static_assert(sizeof(T) > 0, "the type must be complete where it is deleted");
        delete object;
    }
};

template <class T> struct default_delete<T[]> {
    default_delete() = default;
    template <class U, __glassc::when<__is_convertible(U (*)[], T (*)[])> = 0>
    GLASSC_CONSTEXPR23 default_delete(const default_delete<U[]>&) noexcept {}
    GLASSC_CONSTEXPR23 void operator()(T* elements) const {
        static_assert(sizeof(T) > 0, "the type must be complete where it is deleted");
        delete[] elements;
    }
};

namespace __glassc {
template <class Element, class Deleter, class = void> struct owned_pointer {
    using type = Element*;
};
template <class Element, class Deleter> struct owned_pointer<Element, Deleter, void_t<typename Deleter::pointer>> {
    using type = typename Deleter::pointer;
};

// Whether a smart pointer to To may own what was owned as From: a class as its base, an array only as itself.
template <class From, class To> inline constexpr bool is_compatible = __is_convertible(From*, To*);
template <class From, size_t Size, class To>
inline constexpr bool is_compatible<From[Size], To[]> = is_compatible<From[], To[]>;
} // namespace __glassc

// T may be an array type; then there is [] in place of * and ->.
template <class T, class Deleter = default_delete<T>> class unique_ptr {
    template <class, class> friend class unique_ptr;
    template <class U, class Other>
    using if_takes = __glassc::when<__glassc::is_compatible<U, T>&& __is_convertible(Other, Deleter)>;
    // A deleter that is a reference must not bind to a temporary.
    template <class Other> using if_binds = __glassc::when<!__is_reference(Deleter) || __is_same(Other, Deleter)>;
    template <class Same> using if_defaults = __glassc::when<!__is_pointer(Same) && __is_constructible(Same)>;
    // An array of a derived class cannot be indexed or deleted as one of its base.
    template <class U>
    using if_slices = __glassc::when<__is_array(T) && __is_convertible(U*, remove_extent_t<T>*) &&
                                     !__is_same(__remove_cv(U), __remove_cv(remove_extent_t<T>))>;

public:
    using element_type = remove_extent_t<T>;
    using deleter_type = Deleter;
    using pointer = typename __glassc::owned_pointer<element_type, __remove_reference_t(Deleter)>::type;

    template <class Same = Deleter, if_defaults<Same> = 0> constexpr unique_ptr() noexcept : deleter_(), object_() {}
    template <class Same = Deleter, if_defaults<Same> = 0>
    constexpr unique_ptr(nullptr_t) noexcept : deleter_(), object_() {}
    template <class Same = Deleter, if_defaults<Same> = 0>
    GLASSC_CONSTEXPR23 explicit unique_ptr(pointer object) noexcept : deleter_(), object_(object) {}
    template <class U, if_slices<U> = 0, class... Rest> explicit unique_ptr(U*, Rest&&...) = delete;
    GLASSC_CONSTEXPR23 unique_ptr(pointer object, const Deleter& deleter) noexcept
        : deleter_(deleter), object_(object) {}
    GLASSC_CONSTEXPR23 unique_ptr(pointer object, __remove_reference_t(Deleter)&& deleter) noexcept
        : deleter_(std::move(deleter)), object_(object) {}
    GLASSC_CONSTEXPR23 unique_ptr(unique_ptr&& other) noexcept
        : deleter_(std::forward<Deleter>(other.deleter_)), object_(other.object_) {
        other.object_ = pointer();
    }
    template <class U, class Other, if_takes<U, Other> = 0, if_binds<Other> = 0>
    GLASSC_CONSTEXPR23 unique_ptr(unique_ptr<U, Other>&& other) noexcept
        : deleter_(std::forward<Other>(other.deleter_)), object_(other.release()) {}
    template <class U, if_takes<U, default_delete<U>> = 0>
    GLASSC_CONSTEXPR23 unique_ptr(auto_ptr<U>&& other) noexcept : unique_ptr(other.release()) {}
    unique_ptr(const unique_ptr&) = delete;
    GLASSC_CONSTEXPR23 ~unique_ptr() {
        if (object_ != nullptr) deleter_(object_);
        object_ = pointer();
    }

    GLASSC_CONSTEXPR23 unique_ptr& operator=(unique_ptr&& other) noexcept { return take_over(other); }
    template <class U, class Other, if_takes<U, Other> = 0>
    GLASSC_CONSTEXPR23 unique_ptr& operator=(unique_ptr<U, Other>&& other) noexcept {
        return take_over(other);
    }
    GLASSC_CONSTEXPR23 unique_ptr& operator=(nullptr_t) noexcept { return reset(), *this; }
    unique_ptr& operator=(const unique_ptr&) = delete;

    GLASSC_CONSTEXPR23 add_lvalue_reference_t<element_type> operator*() const { return *object_; }
    GLASSC_CONSTEXPR23 pointer operator->() const noexcept { return object_; }
    template <class Array = T, __glassc::when<__is_array(Array)> = 0>
    GLASSC_CONSTEXPR23 remove_extent_t<Array>& operator[](size_t index) const {
        return object_[index];
    }
    GLASSC_CONSTEXPR23 pointer get() const noexcept { return object_; }
    GLASSC_CONSTEXPR23 Deleter& get_deleter() noexcept { return deleter_; }
    GLASSC_CONSTEXPR23 const Deleter& get_deleter() const noexcept { return deleter_; }
    GLASSC_CONSTEXPR23 explicit operator bool() const noexcept { return object_ != nullptr; }

    GLASSC_CONSTEXPR23 pointer release() noexcept {
        pointer released = object_;
        object_ = pointer();
        return released;
    }
    GLASSC_CONSTEXPR23 void reset(pointer replacement = pointer()) noexcept {
        pointer old = object_;
        object_ = replacement;
        if (old != nullptr) deleter_(old);
    }
    template <class U, if_slices<U> = 0> void reset(U*) = delete;
    GLASSC_CONSTEXPR23 void swap(unique_ptr& other) noexcept {
        std::swap(object_, other.object_);
        if constexpr (!__is_empty(Deleter)) std::swap(deleter_, other.deleter_);
    }

private:
    [[no_unique_address]] Deleter deleter_;
    pointer object_;

    template <class U, class Other> GLASSC_CONSTEXPR23 unique_ptr& take_over(unique_ptr<U, Other>& other) noexcept {
        reset(other.release());
        if constexpr (!__is_empty(Deleter)) deleter_ = std::forward<Other>(other.deleter_);
        return *this;
    }
};

template <class T, class... Args, __glassc::when<!__is_array(T)> = 0>
GLASSC_CONSTEXPR23 unique_ptr<T> make_unique(Args&&... args) {
    return unique_ptr<T>(new T(std::forward<Args>(args)...));
}
template <class T, __glassc::when<__is_array(T)> = 0> GLASSC_CONSTEXPR23 unique_ptr<T> make_unique(size_t count) {
    return unique_ptr<T>(new remove_extent_t<T>[count]());
}

#if __cplusplus >= 202002L
template <class T> requires(!__is_array(T))
GLASSC_CONSTEXPR23 unique_ptr<T> make_unique_for_overwrite() {
    return unique_ptr<T>(new T);
}
template <class T> requires is_unbounded_array_v<T>
GLASSC_CONSTEXPR23 unique_ptr<T> make_unique_for_overwrite(size_t count) {
    return unique_ptr<T>(new remove_extent_t<T>[count]);
}

template <class Char, class Traits, class T, class Deleter>
auto operator<<(basic_ostream<Char, Traits>& stream, const unique_ptr<T, Deleter>& owner)
    -> decltype(stream << owner.get()) {
    return stream << owner.get();
}
#endif

// Comparing and hashing a smart pointer go by the address that it holds.
#define GLASSC_POINTER_COMPARISON(name, op) \
    template <class... A, class... B> \
    GLASSC_CONSTEXPR23 bool operator op(const name<A...>& a, const name<B...>& b) noexcept { \
        return a.get() op b.get(); \
    } \
    template <class... A> GLASSC_CONSTEXPR23 bool operator op(const name<A...>& a, nullptr_t) noexcept { \
        return a.get() op decltype(a.get())(); \
    } \
    template <class... B> GLASSC_CONSTEXPR23 bool operator op(nullptr_t, const name<B...>& b) noexcept { \
        return decltype(b.get())() op b.get(); \
    }
#define GLASSC_SMART_POINTER_FUNCTIONS(name, parameters, ...) \
    GLASSC_POINTER_COMPARISON(name, ==) \
    GLASSC_POINTER_COMPARISON(name, !=) \
    GLASSC_POINTER_COMPARISON(name, <) \
    GLASSC_POINTER_COMPARISON(name, >) \
    GLASSC_POINTER_COMPARISON(name, <=) \
    GLASSC_POINTER_COMPARISON(name, >=) \
    GLASSC_SINCE_20( \
        template <class... A, class... B> auto operator<=>(const name<A...>& a, const name<B...>& b) noexcept \
        -> decltype(a.get() <=> b.get()) { return a.get() <=> b.get(); } template <class... A> \
        auto operator<=>(const name<A...>& a, nullptr_t) noexcept \
        -> decltype(a.get() <=> a.get()) { return a.get() <=> decltype(a.get())(); }) \
        GLASSC_SWAP(parameters, __VA_ARGS__) template <GLASSC_UNWRAP parameters> \
        struct hash<__VA_ARGS__> : __hash_base<size_t, __VA_ARGS__> { \
        size_t operator()(const __VA_ARGS__& owner) const noexcept { \
            return hash<decltype(owner.get())>()(owner.get()); \
        } \
    };
GLASSC_SMART_POINTER_FUNCTIONS(unique_ptr, (class T, class Deleter), unique_ptr<T, Deleter>)

} // namespace std
