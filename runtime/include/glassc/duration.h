// A span of time: a count of ticks, whose length in seconds is part of the type [time.duration].
#pragma once

#include <limits>
#include <ratio>
#if __cplusplus >= 202002L
#include <compare>
#endif

namespace std {

namespace __glassc {
// Whether a tick is a whole number of units, and one that a count can hold.
template <class Tick, class Unit, __int128 Above = __int128(Tick::num) * Unit::den,
          __int128 Below = __int128(Tick::den) * Unit::num>
inline constexpr bool is_multiple = Above % Below == 0 && Above / Below <= __INTMAX_MAX__;
} // namespace __glassc

namespace chrono {

template <class Rep, class Period = ratio<1>> struct duration;

template <class Rep> struct treat_as_floating_point : is_floating_point<Rep> {};
template <class Rep> inline constexpr bool treat_as_floating_point_v = treat_as_floating_point<Rep>::value;

template <class Rep> struct duration_values {
    static constexpr Rep zero() noexcept { return Rep(0); }
    static constexpr Rep min() noexcept { return numeric_limits<Rep>::lowest(); }
    static constexpr Rep max() noexcept { return numeric_limits<Rep>::max(); }
};

} // namespace chrono

// The longest tick in which both can be counted exactly.
template <class LeftRep, class Left, class RightRep, class Right>
struct common_type<chrono::duration<LeftRep, Left>, chrono::duration<RightRep, Right>> {
    using type = chrono::duration<common_type_t<LeftRep, RightRep>,
                                  ratio<__glassc::common_divisor(Left::num, Right::num),
                                        Left::den / __glassc::common_divisor(Left::den, Right::den) * Right::den>>;
};

namespace chrono {

template <class To, class Rep, class Period> constexpr To duration_cast(const duration<Rep, Period>& span) {
    using Factor = ratio_divide<Period, typename To::period>;
    using Count = common_type_t<typename To::rep, Rep, intmax_t>;
    return To(static_cast<typename To::rep>(Count(span.count()) * Count(Factor::num) / Count(Factor::den)));
}

template <class Rep, class Period> struct duration {
    using rep = Rep;
    using period = typename Period::type;

    duration() = default;

    // Neither conversion may lose a fraction of a tick.
    template <class Count,
              class = enable_if_t<__is_convertible(const Count&, Rep) &&
                                  (treat_as_floating_point_v<Rep> || !treat_as_floating_point_v<Count>)>>
    constexpr explicit duration(const Count& count) : count_(static_cast<Rep>(count)) {}

    template <class Count, class Tick,
              class = enable_if_t<treat_as_floating_point_v<Rep> ||
                                  (__glassc::is_multiple<Tick, Period> && !treat_as_floating_point_v<Count>)>>
    constexpr duration(const duration<Count, Tick>& other) : count_(chrono::duration_cast<duration>(other).count()) {}

    constexpr Rep count() const { return count_; }

    constexpr duration<Rep, period> operator+() const { return duration<Rep, period>(count_); }
    constexpr duration<Rep, period> operator-() const { return duration<Rep, period>(-count_); }
    constexpr duration& operator++() { return ++count_, *this; }
    constexpr duration& operator--() { return --count_, *this; }
    constexpr duration operator++(int) { return duration(count_++); }
    constexpr duration operator--(int) { return duration(count_--); }
    constexpr duration& operator+=(const duration& other) { return count_ += other.count_, *this; }
    constexpr duration& operator-=(const duration& other) { return count_ -= other.count_, *this; }
    constexpr duration& operator%=(const duration& other) { return count_ %= other.count_, *this; }
    constexpr duration& operator*=(const Rep& factor) { return count_ *= factor, *this; }
    constexpr duration& operator/=(const Rep& divisor) { return count_ /= divisor, *this; }
    constexpr duration& operator%=(const Rep& divisor) { return count_ %= divisor, *this; }

    static constexpr duration zero() noexcept { return duration(duration_values<Rep>::zero()); }
    static constexpr duration min() noexcept { return duration(duration_values<Rep>::min()); }
    static constexpr duration max() noexcept { return duration(duration_values<Rep>::max()); }

private:
    Rep count_;
};

// Two durations are first brought to their common type.
#define GLASSC_BETWEEN(op, Result) \
    template <class LeftRep, class Left, class RightRep, class Right> \
    constexpr auto operator op(const duration<LeftRep, Left>& left, const duration<RightRep, Right>& right) { \
        using Common = common_type_t<duration<LeftRep, Left>, duration<RightRep, Right>>; \
        return Result(Common(left).count() op Common(right).count()); \
    }
#define GLASSC_COMPARISON(op) GLASSC_BETWEEN(op, bool)
GLASSC_EACH_COMPARISON(GLASSC_COMPARISON)
GLASSC_BETWEEN(+, Common)
GLASSC_SINCE_20(GLASSC_BETWEEN(<=>, ))
GLASSC_BETWEEN(-, Common)
GLASSC_BETWEEN(%, Common)
GLASSC_BETWEEN(/, typename Common::rep)
#undef GLASSC_COMPARISON
#undef GLASSC_BETWEEN

#define GLASSC_SCALED(op) \
    template <class Rep, class Period, class Number, class = enable_if_t<__is_convertible(const Number&, Rep)>> \
    constexpr auto operator op(const duration<Rep, Period>& span, const Number& number) { \
        return duration<common_type_t<Rep, Number>, Period>(span.count() op number); \
    }
GLASSC_SCALED(*)
GLASSC_SCALED(/)
GLASSC_SCALED(%)
#undef GLASSC_SCALED

template <class Number, class Rep, class Period, class = enable_if_t<__is_convertible(const Number&, Rep)>>
constexpr auto operator*(const Number& number, const duration<Rep, Period>& span) {
    return span * number;
}

template <class To, class Rep, class Period> constexpr To floor(const duration<Rep, Period>& span) {
    To truncated = chrono::duration_cast<To>(span);
    return truncated > span ? --truncated : truncated;
}

template <class To, class Rep, class Period> constexpr To ceil(const duration<Rep, Period>& span) {
    To truncated = chrono::duration_cast<To>(span);
    return truncated < span ? ++truncated : truncated;
}

// A tie goes to the even count.
template <class To, class Rep, class Period> constexpr To round(const duration<Rep, Period>& span) {
    To below = chrono::floor<To>(span), above = below + To(1);
    if (span - below == above - span) return below.count() % 2 == 0 ? below : above;
    return span - below < above - span ? below : above;
}

template <class Rep, class Period> constexpr duration<Rep, Period> abs(duration<Rep, Period> span) {
    return span.count() < 0 ? duration<Rep, Period>(-span) : span;
}

using nanoseconds = duration<long, nano>;
using microseconds = duration<long, micro>;
using milliseconds = duration<long, milli>;
using seconds = duration<long>;
using minutes = duration<long, ratio<60>>;
using hours = duration<long, ratio<3600>>;
#if __cplusplus >= 202002L
using days = duration<long, ratio<86400>>;
using weeks = duration<long, ratio<604800>>;
using months = duration<long, ratio<2629746>>;
using years = duration<long, ratio<31556952>>;
#endif

} // namespace chrono

inline namespace literals {
inline namespace chrono_literals {

#define GLASSC_LITERAL(suffix, ...) \
    constexpr chrono::duration<long, __VA_ARGS__> operator""##suffix(unsigned long long count) { \
        return chrono::duration<long, __VA_ARGS__>(count); \
    } \
    constexpr chrono::duration<long double, __VA_ARGS__> operator""##suffix(long double count) { \
        return chrono::duration<long double, __VA_ARGS__>(count); \
    }
GLASSC_LITERAL(h, ratio<3600>)
GLASSC_LITERAL(min, ratio<60>)
GLASSC_LITERAL(s, ratio<1>)
GLASSC_LITERAL(ms, milli)
GLASSC_LITERAL(us, micro)
GLASSC_LITERAL(ns, nano)
#undef GLASSC_LITERAL

} // namespace chrono_literals
} // namespace literals

namespace chrono {
using namespace chrono_literals;
}

} // namespace std
