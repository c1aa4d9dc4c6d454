// Lets a C function that returns a pointer through a parameter fill a smart pointer [smartptr.adapt].
#pragma once

namespace std {

namespace __glassc {

template <class Smart> constexpr auto held_pointer() {
    if constexpr (requires { typename Smart::pointer; }) return type_identity<typename Smart::pointer>();
    else if constexpr (requires { typename Smart::element_type; }) return type_identity<typename Smart::element_type*>();
    else if constexpr (requires { typename pointer_traits<Smart>::element_type; })
        return type_identity<typename pointer_traits<Smart>::element_type*>();
    else return type_identity<void>();
}

// What Smart holds, or else what the function writes.
template <class Smart, class Written, class Held = typename decltype(__glassc::held_pointer<Smart>())::type>
using held_or = conditional_t<is_void_v<Held>, Written, Held>;

template <class Written, class Smart>
using written_or_held = conditional_t<is_void_v<Written>, held_or<Smart, void>, Written>;

template <class Smart> inline constexpr bool is_shared_ptr = false;
template <class T> inline constexpr bool is_shared_ptr<shared_ptr<T>> = true;

// The pointer that the function writes. The smart pointer takes it when the full expression ends.
template <class Smart, class Pointer, class... Args> class pointer_slot {
public:
    pointer_slot(const pointer_slot&) = delete;

    operator Pointer*() const noexcept { return std::addressof(written_); }
    operator void**() const noexcept requires(is_pointer_v<Pointer> && !is_same_v<Pointer, void*>) {
        return reinterpret_cast<void**>(const_cast<remove_cv_t<remove_pointer_t<Pointer>>**>(&written_));
    }

protected:
    pointer_slot(Smart& owner, Pointer first, Args... args)
        : owner_(owner), written_(first), args_(std::forward<Args>(args)...) {}

    ~pointer_slot() {
        if (!written_ && !is_pointer_v<Smart>) return;
        auto held = static_cast<held_or<Smart, Pointer>>(written_);
        std::apply(
            [&](auto&&... args) {
                if constexpr (requires { owner_.reset(held, std::forward<Args>(args)...); })
                    owner_.reset(held, std::forward<Args>(args)...);
                else owner_ = Smart(held, std::forward<Args>(args)...);
            },
            args_);
    }

private:
    Smart& owner_;
    mutable Pointer written_;
    tuple<Args...> args_;
};

template <class Smart> auto give_up(Smart& owner) {
    if constexpr (is_pointer_v<Smart>) return owner;
    else {
        auto held = owner.get();
        return void(owner.release()), held;
    }
}

} // namespace __glassc

template <class Smart, class Pointer, class... Args>
class out_ptr_t : public __glassc::pointer_slot<Smart, Pointer, Args...> {
    static_assert(!__glassc::is_shared_ptr<Smart> || sizeof...(Args) != 0, "a shared_ptr needs to be given its deleter");

public:
    explicit out_ptr_t(Smart& owner, Args... args)
        : __glassc::pointer_slot<Smart, Pointer, Args...>(owner, Pointer(), std::forward<Args>(args)...) {
        if constexpr (requires { owner.reset(); }) owner.reset();
        else owner = Smart();
    }
};

template <class Smart, class Pointer, class... Args>
class inout_ptr_t : public __glassc::pointer_slot<Smart, Pointer, Args...> {
    static_assert(!__glassc::is_shared_ptr<Smart>, "a shared_ptr cannot give up its object");

public:
    explicit inout_ptr_t(Smart& owner, Args... args)
        : __glassc::pointer_slot<Smart, Pointer, Args...>(owner, __glassc::give_up(owner), std::forward<Args>(args)...) {
    }
};

template <class Pointer = void, class Smart, class... Args> auto out_ptr(Smart& owner, Args&&... args) {
    return out_ptr_t<Smart, __glassc::written_or_held<Pointer, Smart>, Args&&...>(owner, std::forward<Args>(args)...);
}

template <class Pointer = void, class Smart, class... Args> auto inout_ptr(Smart& owner, Args&&... args) {
    return inout_ptr_t<Smart, __glassc::written_or_held<Pointer, Smart>, Args&&...>(owner, std::forward<Args>(args)...);
}

} // namespace std
