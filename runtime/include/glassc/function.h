// Holds any callable object behind one signature [func.wrap.func].
//
// The object's type is known only to two functions made for it: an invoker that calls it, and a manager
// that copies, destroys and identifies it. They follow libstdc++'s protocol, so g++-built code can call them.
#pragma once
#include <glassc/function_objects.h>
#include <glassc/invoke.h>
#include <new>
#include <typeinfo>

namespace std {

GLASSC_EXPORTED_EXCEPTION(bad_function_call, exception)

template <class Signature> class function;

namespace __glassc {

// Holds the object itself if it is small and trivially copyable, and else a pointer to it. As a union, it may be
// copied whatever it holds.
union callable_storage {
    void* words[2];
};

enum class callable_request { type, address, copy, destroy };

template <class Callable> struct stored_callable {
    static constexpr bool is_inside = __is_trivially_copyable(Callable) &&
        sizeof(Callable) <= sizeof(callable_storage) && alignof(Callable) <= alignof(void*);

    template <class Source> static constexpr bool is_safely_made =
        is_inside && __is_nothrow_constructible(Callable, Source);

    template <class Source> static void create(callable_storage& storage, Source&& source) {
        if constexpr (is_inside) ::new ((void*)&storage) Callable(std::forward<Source>(source));
        else storage.words[0] = new Callable(std::forward<Source>(source));
    }

    static bool manage(callable_storage& out, const callable_storage& storage, callable_request request) {
        Callable* object = (Callable*)(is_inside ? (const void*)&storage : storage.words[0]);
        switch (request) {
        case callable_request::type: out.words[0] = (void*)&typeid(Callable); break;
        case callable_request::address: out.words[0] = (void*)object; break;
        case callable_request::copy: create(out, *static_cast<const Callable*>(object)); break;
        case callable_request::destroy:
            if constexpr (!is_inside) delete object;
        }
        return false;
    }

    template <class Result, class... Args> static Result call(const callable_storage& storage, Args&&... args) {
        Callable& object = *(Callable*)(is_inside ? (const void*)&storage : storage.words[0]);
        if constexpr (__is_member_pointer(Callable))
            return static_cast<Result>(__glassc::invoke_member(object, std::forward<Args>(args)...));
        else return static_cast<Result>(object(std::forward<Args>(args)...));
    }
};

template <class T> inline constexpr bool can_be_null = __is_pointer(T) || __is_member_pointer(T);
template <class Signature> inline constexpr bool can_be_null<function<Signature>> = true;

template <class Member> struct call_signature {};
template <class Result, class Class, class... Args> struct call_signature<Result (Class::*)(Args...)> {
    using type = Result(Args...);
};
template <class Result, class Class, class... Args> struct call_signature<Result (Class::*)(Args...) const> {
    using type = Result(Args...);
};
template <class Result, class Class, class... Args> struct call_signature<Result (Class::*)(Args...) const noexcept> {
    using type = Result(Args...);
};

template <class Result, class... Args> struct argument_names {};
template <class Result, class Only> struct argument_names<Result, Only> : unary_function<Only, Result> {};
template <class Result, class A, class B> struct argument_names<Result, A, B> : binary_function<A, B, Result> {};

} // namespace __glassc

template <class Result, class... Args>
class function<Result(Args...)> : public __glassc::argument_names<Result, Args...> {
    using storage_type = __glassc::callable_storage;
    using request_type = __glassc::callable_request;
    template <class Callable>
    using if_callable = __glassc::when<
        is_invocable_r_v<Result, enable_if_t<!__is_same(__decay(Callable), function), __decay(Callable)>&, Args...>>;

protected:
    storage_type storage_ = {}; // Of another access, since g++'s function is not standard-layout.

private:
    bool (*manager_)(storage_type&, const storage_type&, request_type) = nullptr;
    Result (*invoker_)(const storage_type&, Args&&...) = nullptr;

public:
    using result_type = Result;

    function() noexcept {}
    function(nullptr_t) noexcept {}
    function(const function& other) : manager_(other.manager_), invoker_(other.invoker_) {
        if (manager_) manager_(storage_, other.storage_, request_type::copy);
    }
    function(function&& other) noexcept : storage_(other.storage_), manager_(other.manager_), invoker_(other.invoker_) {
        other.manager_ = nullptr;
        other.invoker_ = nullptr;
    }
    template <class Callable, if_callable<Callable> = 0>
    function(Callable&& callable) noexcept(
        __glassc::stored_callable<__decay(Callable)>::template is_safely_made<Callable>) {
        using Stored = __glassc::stored_callable<__decay(Callable)>;
        if constexpr (__glassc::can_be_null<__remove_cvref(Callable)>)
            if (!callable) return;
        Stored::create(storage_, std::forward<Callable>(callable));
        manager_ = &Stored::manage;
        invoker_ = &Stored::template call<Result, Args...>;
    }
    ~function() {
        if (manager_) manager_(storage_, storage_, request_type::destroy);
    }

    function& operator=(const function& other) { return function(other).swap(*this), *this; }
    function& operator=(function&& other) noexcept { return function(std::move(other)).swap(*this), *this; }
    function& operator=(nullptr_t) noexcept { return function().swap(*this), *this; }
    template <class Callable, if_callable<Callable> = 0>
    function& operator=(Callable&& callable) noexcept(__is_nothrow_constructible(function, Callable)) {
        return function(std::forward<Callable>(callable)).swap(*this), *this;
    }

    void swap(function& other) noexcept {
        std::swap(storage_, other.storage_);
        std::swap(manager_, other.manager_);
        std::swap(invoker_, other.invoker_);
    }

    explicit operator bool() const noexcept { return manager_; }
    Result operator()(Args... args) const {
        if (!manager_) __throw_bad_function_call();
        return invoker_(storage_, std::forward<Args>(args)...);
    }

    const type_info& target_type() const noexcept {
        return manager_ ? *static_cast<const type_info*>(ask(request_type::type)) : typeid(void);
    }
    template <class T> T* target() noexcept {
        return manager_ && target_type() == typeid(T) ? (T*)ask(request_type::address) : nullptr;
    }
    template <class T> const T* target() const noexcept { return const_cast<function*>(this)->template target<T>(); }

    friend bool operator==(const function& wrapper, nullptr_t) noexcept { return !wrapper; }
    friend bool operator==(nullptr_t, const function& wrapper) noexcept { return !wrapper; }
    friend bool operator!=(const function& wrapper, nullptr_t) noexcept { return bool(wrapper); }
    friend bool operator!=(nullptr_t, const function& wrapper) noexcept { return bool(wrapper); }

private:
    void* ask(request_type request) const {
        storage_type answer;
        manager_(answer, storage_, request);
        return answer.words[0];
    }
};

template <class Result, class... Args> function(Result (*)(Args...)) -> function<Result(Args...)>;
template <class Callable, class Signature = typename __glassc::call_signature<decltype(&Callable::operator())>::type>
function(Callable) -> function<Signature>;
GLASSC_SWAP((class Result, class... Args), function<Result(Args...)>)

} // namespace std
