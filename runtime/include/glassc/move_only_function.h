// A wrapper for any callable that can be moved [func.wrap.move]. It has libstdc++'s layout, and its two kinds of function.
#pragma once
#include <glassc/in_place.h>
#include <glassc/invoke.h>
#include <initializer_list>
#include <new>

namespace std {

template <class... Signature> class move_only_function;

namespace __glassc {

// A callable that fits, and moves without throwing, lies in it. For any other it holds a pointer.
struct callable_room {
    alignas(void*) unsigned char bytes_[3 * sizeof(void*)];

    template <class T>
    static constexpr bool holds_ =
        sizeof(T) <= sizeof(bytes_) && alignof(T) <= alignof(void*) && is_nothrow_move_constructible_v<T>;

    template <class T> T* callable_() {
        if constexpr (holds_<T>) return reinterpret_cast<T*>(bytes_);
        else return *reinterpret_cast<T**>(bytes_);
    }

    // Moves the callable of `source` into `room`. Without a source it destroys that of `room`.
    template <class T> static void manage_(callable_room& room, callable_room* source) noexcept {
        if constexpr (holds_<T>) {
            if (source) ::new (static_cast<void*>(room.bytes_)) T(std::move(*source->callable_<T>()));
            (source ? *source : room).callable_<T>()->~T();
        } else if (source) ::new (static_cast<void*>(room.bytes_)) T*(source->callable_<T>());
        else ::delete room.callable_<T>();
    }
    static void manage_nothing_(callable_room&, callable_room*) noexcept {}
};

template <class T> inline constexpr bool can_be_null = __is_pointer(T) || is_member_pointer_v<T>;
template <class Signature> inline constexpr bool can_be_null<move_only_function<Signature>> = true;

template <class T> inline constexpr bool selects_type = false;
template <class T> inline constexpr bool selects_type<in_place_type_t<T>> = true;

template <class T> using passed_on = conditional_t<__is_trivially_copyable(T) && sizeof(T) <= sizeof(long), T, T&&>;

// `Called<T>` is how the signature's qualifiers present the callable, and `Checked<T>` what else must be callable.
template <template <class> class Called, template <class> class Checked, bool Quiet, class Result, class... Args>
class moving_callable {
    template <class T>
    static constexpr bool fits_ = Quiet
        ? is_nothrow_invocable_r_v<Result, Called<T>, Args...> && is_nothrow_invocable_r_v<Result, Checked<T>, Args...>
        : is_invocable_r_v<Result, Called<T>, Args...> && is_invocable_r_v<Result, Checked<T>, Args...>;

public:
    using result_type = Result;

    moving_callable() noexcept {}
    moving_callable(nullptr_t) noexcept {}
    moving_callable(moving_callable&& other) noexcept { take_(other); }

    template <class Given, class T = decay_t<Given>>
    requires(!__is_base_of(moving_callable, T) && !selects_type<T>) && fits_<T>
    moving_callable(Given&& given) {
        if constexpr (can_be_null<__remove_cvref(Given)>)
            if (!given) return;
        emplace_<T>(std::forward<Given>(given));
    }
    template <class T, class... Parts> requires is_constructible_v<T, Parts...> && fits_<T>
    explicit moving_callable(in_place_type_t<T>, Parts&&... parts) {
        emplace_<T>(std::forward<Parts>(parts)...);
    }
    template <class T, class Item, class... Parts>
    requires is_constructible_v<T, initializer_list<Item>&, Parts...> && fits_<T>
    explicit moving_callable(in_place_type_t<T>, initializer_list<Item> items, Parts&&... parts) {
        emplace_<T>(items, std::forward<Parts>(parts)...);
    }

    ~moving_callable() { manager_(room_, nullptr); }

    // The other may be owned by this one's callable, so it is taken first.
    moving_callable& operator=(moving_callable&& other) noexcept {
        moving_callable taken(std::move(other));
        return manager_(room_, nullptr), take_(taken), *this;
    }

    explicit operator bool() const noexcept { return caller_; }

protected:
    mutable callable_room room_;
    void (*manager_)(callable_room&, callable_room*) noexcept = &callable_room::manage_nothing_;
    Result (*caller_)(callable_room*, passed_on<Args>...) noexcept(Quiet) = nullptr;

private:
    template <class T, class... Parts> void emplace_(Parts&&... parts) {
        void* place = room_.bytes_;
        if constexpr (callable_room::holds_<T>) ::new (place) T(std::forward<Parts>(parts)...);
        else ::new (place) T*(::new T(std::forward<Parts>(parts)...));
        manager_ = &callable_room::manage_<T>, caller_ = &call_<T>;
    }

    template <class T> static Result call_(callable_room* room, passed_on<Args>... args) noexcept(Quiet) {
        return static_cast<Result>(
            __glassc::call_any(static_cast<Called<T>>(*room->callable_<T>()), std::forward<Args>(args)...));
    }

    void take_(moving_callable& other) noexcept {
        manager_ = other.manager_, caller_ = other.caller_;
        manager_(room_, &other.room_);
        other.manager_ = &callable_room::manage_nothing_, other.caller_ = nullptr;
    }
};

template <class T> using as_rvalue_of = T&&;
template <class T> using as_lvalue_of = T&;
template <class T> using as_const_rvalue_of = const T&&;
template <class T> using as_const_lvalue_of = const T&;

} // namespace __glassc

#define GLASSC_MOVE_ONLY_FUNCTION(qualifiers, called, checked) \
    template <class Result, class... Args, bool Quiet> \
    class move_only_function<Result(Args...) qualifiers noexcept(Quiet)> \
        : public __glassc::moving_callable<__glassc::called, __glassc::checked, Quiet, Result, Args...> { \
        using base_ = __glassc::moving_callable<__glassc::called, __glassc::checked, Quiet, Result, Args...>; \
\
    public: \
        using base_::base_; \
\
        Result operator()(Args... args) qualifiers noexcept(Quiet) { \
            return this->caller_(&this->room_, std::forward<Args>(args)...); \
        } \
        void swap(move_only_function& other) noexcept { std::swap<base_>(*this, other); } \
        friend void swap(move_only_function& a, move_only_function& b) noexcept { a.swap(b); } \
        friend bool operator==(const move_only_function& a, nullptr_t) noexcept { return !a; } \
    };
GLASSC_MOVE_ONLY_FUNCTION(, as_lvalue_of, as_rvalue_of)
GLASSC_MOVE_ONLY_FUNCTION(&, as_lvalue_of, as_lvalue_of)
GLASSC_MOVE_ONLY_FUNCTION(&&, as_rvalue_of, as_rvalue_of)
GLASSC_MOVE_ONLY_FUNCTION(const, as_const_lvalue_of, as_const_rvalue_of)
GLASSC_MOVE_ONLY_FUNCTION(const&, as_const_lvalue_of, as_const_lvalue_of)
GLASSC_MOVE_ONLY_FUNCTION(const&&, as_const_rvalue_of, as_const_rvalue_of)

} // namespace std
