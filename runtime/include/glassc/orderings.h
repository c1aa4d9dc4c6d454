// strong_order and its kin, which order what <=> orders only partly [cmp.alg].
#pragma once

namespace std {

namespace __order {

// Only a function that the arguments bring along is called.
void strong_order() = delete;
void weak_order() = delete;
void partial_order() = delete;

// IEEE 754's totalOrder: by sign first, and NaNs at the ends by their payloads.
template <class Real> constexpr strong_ordering __total(Real a, Real b) noexcept {
    bool is_negative = __builtin_signbit(a);
    if (is_negative != bool(__builtin_signbit(b))) return !is_negative <=> is_negative;
    if (a == a && b == b) return (a > b) <=> (a < b);
    strong_ordering by_size = (a != a) <=> (b != b);
    if (by_size == 0) {
        struct bytes {
            unsigned char all[sizeof(Real)];
        };
        bytes x = __builtin_bit_cast(bytes, a), y = __builtin_bit_cast(bytes, b);
        for (int at = __is_same(Real, long double) ? 10 : sizeof(Real); at-- > 0 && by_size == 0;)
            by_size = x.all[at] <=> y.all[at];
    }
    return is_negative ? 0 <=> by_size : by_size;
}

// The zeros are equivalent, and so are the NaNs of one sign.
template <class Real> constexpr weak_ordering __weak(Real a, Real b) noexcept {
    if (a == a && b == b) return (a > b) <=> (a < b);
    auto end = [](Real x) { return x == x ? 0 : __builtin_signbit(x) ? -1 : 1; };
    return end(a) <=> end(b);
}

template <class A, class B> concept __alike = same_as<__decay(A), __decay(B)>;

// The ways to an order are tried from the highest rank down.
template <int Rank> struct __way : __way<Rank - 1> {};
template <> struct __way<0> {};

#define GLASSC_WAY(rank, condition, ...) \
    template <class A, class B> requires(condition) \
    static constexpr auto __by(__way<rank>, A&& a, B&& b) noexcept(noexcept(order_(__VA_ARGS__))) \
        -> decltype(order_(__VA_ARGS__)) { \
        return order_(__VA_ARGS__); \
    }
#define GLASSC_BEST_WAY \
    template <class A, __alike<A> B> requires requires(A&& a, B&& b) { __by(__way<3>(), (A&&)a, (B&&)b); } \
    constexpr order_ operator()(A&& a, B&& b) const noexcept(noexcept(__by(__way<3>(), (A&&)a, (B&&)b))) { \
        return __by(__way<3>(), (A&&)a, (B&&)b); \
    }

class __strong_fn {
    using order_ = strong_ordering;
    GLASSC_WAY(3, true, strong_order((A&&)a, (B&&)b))
    GLASSC_WAY(2, floating_point<__decay(A)>, __order::__total(a, b))
    GLASSC_WAY(1, true, compare_three_way()((A&&)a, (B&&)b))

public:
    GLASSC_BEST_WAY
};

class __weak_fn {
    using order_ = weak_ordering;
    GLASSC_WAY(3, true, weak_order((A&&)a, (B&&)b))
    GLASSC_WAY(2, floating_point<__decay(A)>, __order::__weak(a, b))
    GLASSC_WAY(1, true, compare_three_way()((A&&)a, (B&&)b))
    GLASSC_WAY(0, true, __strong_fn()((A&&)a, (B&&)b))

public:
    GLASSC_BEST_WAY
};

class __partial_fn {
    using order_ = partial_ordering;
    GLASSC_WAY(3, true, partial_order((A&&)a, (B&&)b))
    GLASSC_WAY(1, true, compare_three_way()((A&&)a, (B&&)b))
    GLASSC_WAY(0, true, __weak_fn()((A&&)a, (B&&)b))

public:
    GLASSC_BEST_WAY
};

template <class A, class B>
concept __has_operators = requires(A&& a, B&& b) {
    { (A&&)a == (B&&)b } -> __glassc::testable;
    { (A&&)a < (B&&)b } -> __glassc::testable;
};

// What has no such order of its own gets one from == and <.
#define GLASSC_FALLBACK(kind, condition, otherwise) \
    class __##kind##_fallback_fn { \
        using order_ = kind##_ordering; \
        GLASSC_WAY(1, true, __##kind##_fn()((A&&)a, (B&&)b)) \
        GLASSC_WAY(0, condition, \
                   (A&&)a == (B&&)b ? order_::equivalent : (A&&)a < (B&&)b ? order_::less : otherwise) \
\
    public: \
        GLASSC_BEST_WAY \
    };
GLASSC_FALLBACK(strong, (__has_operators<A, B>), order_::greater)
GLASSC_FALLBACK(weak, (__has_operators<A, B>), order_::greater)
GLASSC_FALLBACK(partial, (__has_operators<A, B> && __has_operators<B, A>),
                (B&&)b < (A&&)a ? order_::greater : order_::unordered)

} // namespace __order

inline namespace __objects {
inline constexpr __order::__strong_fn strong_order{};
inline constexpr __order::__weak_fn weak_order{};
inline constexpr __order::__partial_fn partial_order{};
inline constexpr __order::__strong_fallback_fn compare_strong_order_fallback{};
inline constexpr __order::__weak_fallback_fn compare_weak_order_fallback{};
inline constexpr __order::__partial_fallback_fn compare_partial_order_fallback{};
} // namespace __objects

} // namespace std
