// What a view keeps beside its range.
#pragma once

namespace std::__glassc {

// Makes a lambda assignable, as a view must be [range.move.wrap].
template <class T> struct assignable_box : optional<T> {
    constexpr assignable_box() requires default_initializable<T>
        : optional<T>(in_place) {}
    template <class... Args>
    constexpr explicit assignable_box(in_place_t tag, Args&&... args) : optional<T>(tag, std::forward<Args>(args)...) {}
    assignable_box(const assignable_box&) = default;
    assignable_box(assignable_box&&) = default;
    constexpr assignable_box& operator=(const assignable_box& other) requires copy_constructible<T>
    {
        return refill(other);
    }
    constexpr assignable_box& operator=(assignable_box&& other) { return refill(std::move(other)); }

private:
    template <class Other> constexpr assignable_box& refill(Other&& other) {
        if (this != std::addressof(other)) other ? void(this->emplace(*std::forward<Other>(other))) : this->reset();
        return *this;
    }
};

template <class T>
concept assigns_itself =
    __is_assignable(T&, T&&) && (__is_assignable(T&, const T&) || !__is_constructible(T, const T&));
template <class T>
concept remade_safely =
    __is_nothrow_constructible(T, T&&) && (__is_nothrow_constructible(T, const T&) || !__is_constructible(T, const T&));

// It is never empty if nothing can fail between the end of one value and the start of the next.
template <class T> requires remade_safely<T> || assigns_itself<T>
struct assignable_box<T> {
    constexpr assignable_box() noexcept(__is_nothrow_constructible(T)) requires default_initializable<T>
        : value_() {}
    template <class... Args>
    constexpr explicit assignable_box(in_place_t, Args&&... args) : value_(std::forward<Args>(args)...) {}
    assignable_box(const assignable_box&) = default;
    assignable_box(assignable_box&&) = default;
    assignable_box& operator=(const assignable_box&) requires assigns_itself<T>
    = default;
    assignable_box& operator=(assignable_box&&) requires assigns_itself<T>
    = default;
    constexpr assignable_box& operator=(const assignable_box& other) noexcept
        requires(!assigns_itself<T>) && copy_constructible<T>
    {
        return refill(other);
    }
    constexpr assignable_box& operator=(assignable_box&& other) noexcept requires(!assigns_itself<T>)
    {
        return refill(std::move(other));
    }

    constexpr T& operator*() noexcept { return value_; }
    constexpr const T& operator*() const noexcept { return value_; }

private:
    template <class Other> constexpr assignable_box& refill(Other&& other) {
        if (this == std::addressof(other)) return *this;
        value_.~T();
        ::new ((void*)std::addressof(value_)) T(std::forward<Other>(other).value_);
        return *this;
    }
    [[no_unique_address]] T value_;
};

// What a single pass keeps in its view. A copy of the view starts without it [range.nonprop.cache].
template <class T> struct pass_state {
    constexpr pass_state() noexcept {}
    constexpr pass_state(const pass_state&) noexcept {}
    constexpr pass_state(pass_state&& other) noexcept { other.reset(); }
    constexpr pass_state& operator=(const pass_state& other) noexcept {
        return this == __builtin_addressof(other) ? void() : reset(), *this;
    }
    constexpr pass_state& operator=(pass_state&& other) noexcept { return reset(), other.reset(), *this; }
    constexpr ~pass_state() { reset(); }
    ~pass_state() requires(__is_trivially_destructible(T))
    = default;

    constexpr explicit operator bool() const noexcept { return is_set_; }
    constexpr T& operator*() noexcept { return value_; }
    constexpr const T& operator*() const noexcept { return value_; }

    // Keeps what `make` returns, without moving it.
    template <class Make> constexpr T& keep_result(Make make) {
        reset();
        ::new ((void*)std::addressof(value_)) T(make());
        is_set_ = true;
        return value_;
    }
    constexpr T& emplace(T value) {
        return keep_result([&]() -> T&& { return std::move(value); });
    }
    constexpr void reset() noexcept {
        if (is_set_) is_set_ = false, value_.~T();
    }

private:
    union {
        char nothing_ = 0;
        T value_;
    };
    bool is_set_ = false;
};

} // namespace std::__glassc
