// A value, or the reason why there is none [expected]. It replaces libstdc++ 12's, which has no monadic members, and has
// its layout.
#pragma once

namespace std {

template <class T, class Error> class expected;
template <class Error> class unexpected;
template <class Error> class bad_expected_access;

template <> class bad_expected_access<void> : public exception {
public:
    const char* what() const noexcept override { return "bad access to std::expected without expected value"; }

protected:
    bad_expected_access() = default;
};

template <class Error> class bad_expected_access : public bad_expected_access<void> {
public:
    explicit bad_expected_access(Error error) : error_(std::move(error)) {}
    template <class Self> auto&& error(this Self&& self) noexcept { return std::forward<Self>(self).error_; }

private:
    Error error_;
};

struct unexpect_t {
    explicit unexpect_t() = default;
};
inline constexpr unexpect_t unexpect{};

namespace __glassc {

template <class T> inline constexpr bool is_expected = false;
template <class T, class Error> inline constexpr bool is_expected<expected<T, Error>> = true;
template <class T> inline constexpr bool is_unexpected = false;
template <class Error> inline constexpr bool is_unexpected<unexpected<Error>> = true;

// The value of an expected<void>.
struct no_value {
    bool operator==(const no_value&) const = default;
};
template <class T> using held_value = conditional_t<is_void_v<T>, no_value, remove_cv_t<T>>;

// Builds a member from a call's result, which need not be movable.
struct value_from_call {};
struct error_from_call {};

template <class T, class Whole>
concept made_from_whole =
    is_constructible_v<T, Whole&> || is_constructible_v<T, Whole> || is_constructible_v<T, const Whole&> ||
    is_convertible_v<Whole&, T> || is_convertible_v<Whole, T> || is_convertible_v<const Whole&, T>;

} // namespace __glassc

template <class Error> class unexpected {
public:
    template <class Source = Error>
    requires(!is_same_v<remove_cvref_t<Source>, unexpected> && !is_same_v<remove_cvref_t<Source>, in_place_t>) &&
        is_constructible_v<Error, Source>
    constexpr explicit unexpected(Source&& source) : error_(std::forward<Source>(source)) {}
    template <class... Args> requires is_constructible_v<Error, Args...>
    constexpr explicit unexpected(in_place_t, Args&&... args) : error_(std::forward<Args>(args)...) {}
    template <class Item, class... Args> requires is_constructible_v<Error, initializer_list<Item>&, Args...>
    constexpr explicit unexpected(in_place_t, initializer_list<Item> items, Args&&... args)
        : error_(items, std::forward<Args>(args)...) {}

    template <class Self> constexpr auto&& error(this Self&& self) noexcept { return std::forward<Self>(self).error_; }
    constexpr void swap(unexpected& other) noexcept(is_nothrow_swappable_v<Error>) {
        ranges::swap(error_, other.error_);
    }
    friend constexpr void swap(unexpected& left, unexpected& right) noexcept(is_nothrow_swappable_v<Error>) {
        left.swap(right);
    }
    template <class Other> friend constexpr bool operator==(const unexpected& left, const unexpected<Other>& right) {
        return left.error() == right.error();
    }

private:
    Error error_;
};
template <class Error> unexpected(Error) -> unexpected<Error>;

template <class T, class Error> class expected {
    template <class, class> friend class expected;
    using Held = __glassc::held_value<T>;

    template <template <class> class Trait> static constexpr bool both_ = Trait<Held>::value && Trait<Error>::value;
    static constexpr bool can_switch_ = is_nothrow_move_constructible_v<Held> || is_nothrow_move_constructible_v<Error>;
    template <class Other, class OtherError, class From, class FromError>
    static constexpr bool converts_ =
        is_void_v<T> == is_void_v<Other> && is_constructible_v<Held, From> && is_constructible_v<Error, FromError> &&
        (is_same_v<Held, bool> || is_void_v<T> || !__glassc::made_from_whole<Held, expected<Other, OtherError>>) &&
        !is_constructible_v<std::unexpected<Error>, expected<Other, OtherError>>;
    template <class Plain>
    static constexpr bool is_value_ = !is_void_v<T> && !is_same_v<Plain, expected> && !is_same_v<Plain, in_place_t> &&
        !is_same_v<Plain, unexpect_t> && !__glassc::is_unexpected<Plain> &&
        !(is_same_v<Held, bool> && __glassc::is_expected<Plain>);

public:
    using value_type = T;
    using error_type = Error;
    using unexpected_type = std::unexpected<Error>;
    template <class Other> using rebind = expected<Other, Error>;

    constexpr expected() noexcept(is_nothrow_default_constructible_v<Held>) requires is_default_constructible_v<Held>
        : value_(), has_value_(true) {}
    expected(const expected&) = default;
    expected(expected&&) = default;
    constexpr expected(const expected& other)
        requires both_<is_copy_constructible> && (!both_<is_trivially_copy_constructible>)
    {
        start_as_(other);
    }
    constexpr expected(expected&& other) noexcept(both_<is_nothrow_move_constructible>)
        requires both_<is_move_constructible> && (!both_<is_trivially_move_constructible>)
    {
        start_as_(std::move(other));
    }

    template <class Other, class OtherError> requires(!is_same_v<expected<Other, OtherError>, expected>) &&
        converts_<Other, OtherError, const __glassc::held_value<Other>&, const OtherError&>
    constexpr explicit(!is_convertible_v<const __glassc::held_value<Other>&, Held> ||
                       !is_convertible_v<const OtherError&, Error>) expected(const expected<Other, OtherError>& other) {
        start_as_(other);
    }
    template <class Other, class OtherError> requires(!is_same_v<expected<Other, OtherError>, expected>) &&
        converts_<Other, OtherError, __glassc::held_value<Other>, OtherError>
    constexpr explicit(!is_convertible_v<__glassc::held_value<Other>, Held> || !is_convertible_v<OtherError, Error>)
        expected(expected<Other, OtherError>&& other) {
        start_as_(std::move(other));
    }

    template <class Source = Held> requires is_value_<remove_cvref_t<Source>> && is_constructible_v<Held, Source>
    constexpr explicit(!is_convertible_v<Source, Held>) expected(Source&& source)
        : value_(std::forward<Source>(source)), has_value_(true) {}
    template <class Other> requires is_constructible_v<Error, const Other&>
    constexpr explicit(!is_convertible_v<const Other&, Error>) expected(const std::unexpected<Other>& other)
        : error_(other.error()), has_value_(false) {}
    template <class Other> requires is_constructible_v<Error, Other>
    constexpr explicit(!is_convertible_v<Other, Error>) expected(std::unexpected<Other>&& other)
        : error_(std::move(other).error()), has_value_(false) {}

    template <class... Args> requires is_constructible_v<Held, Args...>
    constexpr explicit expected(in_place_t, Args&&... args) : value_(std::forward<Args>(args)...), has_value_(true) {}
    template <class Item, class... Args> requires is_constructible_v<Held, initializer_list<Item>&, Args...>
    constexpr explicit expected(in_place_t, initializer_list<Item> items, Args&&... args)
        : value_(items, std::forward<Args>(args)...), has_value_(true) {}
    template <class... Args> requires is_constructible_v<Error, Args...>
    constexpr explicit expected(unexpect_t, Args&&... args) : error_(std::forward<Args>(args)...), has_value_(false) {}
    template <class Item, class... Args> requires is_constructible_v<Error, initializer_list<Item>&, Args...>
    constexpr explicit expected(unexpect_t, initializer_list<Item> items, Args&&... args)
        : error_(items, std::forward<Args>(args)...), has_value_(false) {}

    ~expected() requires both_<is_trivially_destructible>
    = default;
    constexpr ~expected() { destroy_(); }

    expected& operator=(const expected&) = delete;
    constexpr expected& operator=(const expected& other)
        requires both_<is_copy_assignable> && both_<is_copy_constructible> && can_switch_
    {
        return other ? set_<true>(value_, other.value_) : set_<false>(error_, other.error_);
    }
    constexpr expected& operator=(expected&& other) noexcept(both_<is_nothrow_move_assignable> &&
                                                             both_<is_nothrow_move_constructible>)
        requires both_<is_move_assignable> && both_<is_move_constructible> && can_switch_
    {
        return other ? set_<true>(value_, std::move(other.value_)) : set_<false>(error_, std::move(other.error_));
    }
    template <class Source = Held>
    requires is_value_<remove_cvref_t<Source>> && is_constructible_v<Held, Source> && is_assignable_v<Held&, Source>
    constexpr expected& operator=(Source&& source) {
        return set_<true>(value_, std::forward<Source>(source));
    }
    template <class Other> requires is_constructible_v<Error, const Other&> && is_assignable_v<Error&, const Other&>
    constexpr expected& operator=(const std::unexpected<Other>& other) {
        return set_<false>(error_, other.error());
    }
    template <class Other> requires is_constructible_v<Error, Other> && is_assignable_v<Error&, Other>
    constexpr expected& operator=(std::unexpected<Other>&& other) {
        return set_<false>(error_, std::move(other).error());
    }

    template <class... Args> requires is_nothrow_constructible_v<Held, Args...>
    constexpr decltype(auto) emplace(Args&&... args) noexcept {
        destroy_();
        std::construct_at(__builtin_addressof(value_), std::forward<Args>(args)...);
        has_value_ = true;
        return **this;
    }

    constexpr void swap(expected& other) noexcept(both_<is_nothrow_move_constructible> && both_<is_nothrow_swappable>) {
        if (has_value_ && other) ranges::swap(value_, other.value_);
        else if (has_value_) other.swap(*this);
        else if (!other) ranges::swap(error_, other.error_);
        else {
            Error error(std::move(error_));
            switch_(value_, error_, std::move(other.value_));
            other.switch_(other.error_, other.value_, std::move(error));
        }
    }
    friend constexpr void swap(expected& left, expected& right) noexcept(noexcept(left.swap(right))) {
        left.swap(right);
    }

    constexpr explicit operator bool() const noexcept { return has_value_; }
    constexpr bool has_value() const noexcept { return has_value_; }
    constexpr T* operator->() noexcept { return __builtin_addressof(value_); }
    constexpr const T* operator->() const noexcept { return __builtin_addressof(value_); }

    template <class Self> constexpr decltype(auto) operator*(this Self&& self) noexcept {
        if constexpr (!is_void_v<T>)
            return std::forward_like<Self>(
                static_cast<conditional_t<is_const_v<T>, const Held&, decltype((self.value_))>>(self.value_));
    }
    template <class Self> constexpr auto&& error(this Self&& self) noexcept { return std::forward<Self>(self).error_; }
    template <class Self> constexpr decltype(auto) value(this Self&& self) {
        if (!self.has_value_) throw bad_expected_access<Error>(std::forward<Self>(self).error_);
        return *std::forward<Self>(self);
    }
    template <class Self, class Other = Held> constexpr Held value_or(this Self&& self, Other&& other) {
        if (self.has_value_) return std::forward<Self>(self).value_;
        return static_cast<Held>(std::forward<Other>(other));
    }
    template <class Self, class Other = Error> constexpr Error error_or(this Self&& self, Other&& other) {
        if (self.has_value_) return std::forward<Other>(other);
        return std::forward<Self>(self).error_;
    }

    template <class Self, class Next> constexpr auto and_then(this Self&& self, Next&& next) {
        using Result = remove_cvref_t<decltype(std::forward<Self>(self).call_(std::forward<Next>(next)))>;
        static_assert(__glassc::is_expected<Result>, "the function passed to and_then must return a std::expected");
        if (self.has_value_) return Result(std::forward<Self>(self).call_(std::forward<Next>(next)));
        return Result(unexpect, std::forward<Self>(self).error_);
    }
    template <class Self, class Next> constexpr auto or_else(this Self&& self, Next&& next) {
        using Result = remove_cvref_t<invoke_result_t<Next, decltype(std::forward<Self>(self).error())>>;
        static_assert(__glassc::is_expected<Result>, "the function passed to or_else must return a std::expected");
        if (self.has_value_) return Result(in_place, std::forward<Self>(self).value_);
        return Result(std::__invoke(std::forward<Next>(next), std::forward<Self>(self).error_));
    }
    template <class Self, class Change> constexpr auto transform(this Self&& self, Change&& change) {
        auto call = [&]() -> decltype(auto) { return std::forward<Self>(self).call_(std::forward<Change>(change)); };
        using Result = expected<remove_cv_t<decltype(call())>, Error>;
        if (!self.has_value_) return Result(unexpect, std::forward<Self>(self).error_);
        if constexpr (is_void_v<decltype(call())>) return call(), Result();
        else return Result(__glassc::value_from_call(), call);
    }
    template <class Self, class Change> constexpr auto transform_error(this Self&& self, Change&& change) {
        auto call = [&] { return std::__invoke(std::forward<Change>(change), std::forward<Self>(self).error_); };
        using Result = expected<T, decltype(call())>;
        if (self.has_value_) return Result(in_place, std::forward<Self>(self).value_);
        return Result(__glassc::error_from_call(), call);
    }

    template <class Other, class OtherError> constexpr bool operator==(const expected<Other, OtherError>& other) const {
        return has_value_ == other.has_value_ &&
            (has_value_ ? bool(value_ == other.value_) : bool(error_ == other.error_));
    }
    template <class Other> requires(!__glassc::is_expected<Other> && !is_void_v<T>)
    constexpr bool operator==(const Other& other) const {
        return has_value_ && bool(value_ == other);
    }
    template <class Other> constexpr bool operator==(const std::unexpected<Other>& other) const {
        return !has_value_ && bool(error_ == other.error());
    }

private:
    template <class Call>
    constexpr expected(__glassc::value_from_call, Call& call) : value_(call()), has_value_(true) {}
    template <class Call>
    constexpr expected(__glassc::error_from_call, Call& call) : error_(call()), has_value_(false) {}

    template <class Self, class Function> constexpr decltype(auto) call_(this Self&& self, Function&& function) {
        if constexpr (is_void_v<T>) return std::__invoke(std::forward<Function>(function));
        else return std::__invoke(std::forward<Function>(function), *std::forward<Self>(self));
    }

    template <class Other> constexpr void start_as_(Other&& other) {
        has_value_ = other.has_value_;
        if (has_value_) std::construct_at(__builtin_addressof(value_), std::forward<Other>(other).value_);
        else std::construct_at(__builtin_addressof(error_), std::forward<Other>(other).error_);
    }

    constexpr void destroy_() {
        if (has_value_) std::destroy_at(__builtin_addressof(value_));
        else std::destroy_at(__builtin_addressof(error_));
    }

    template <bool IsValue, class Member, class Source> constexpr expected& set_(Member& member, Source&& source) {
        if (has_value_ == IsValue) member = std::forward<Source>(source);
        else if constexpr (IsValue) switch_(value_, error_, std::forward<Source>(source));
        else switch_(error_, value_, std::forward<Source>(source));
        return *this;
    }

    // An exception leaves the old member as it was [expected.object.assign].
    template <class New, class Old, class Source> constexpr void switch_(New& fresh, Old& old, Source&& source) {
        if constexpr (is_nothrow_constructible_v<New, Source>) {
            destroy_();
            std::construct_at(__builtin_addressof(fresh), std::forward<Source>(source));
        } else if constexpr (is_nothrow_move_constructible_v<New>)
            return switch_(fresh, old, New(std::forward<Source>(source)));
        else {
            Old kept(std::move(old));
            destroy_();
            try {
                std::construct_at(__builtin_addressof(fresh), std::forward<Source>(source));
            } catch (...) {
                std::construct_at(__builtin_addressof(old), std::move(kept));
                throw;
            }
        }
        has_value_ = !has_value_;
    }

    union {
        Held value_;
        Error error_;
    };
    bool has_value_;
};

} // namespace std
