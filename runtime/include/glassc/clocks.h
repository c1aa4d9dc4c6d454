// Points in time, and the clocks that give them [time.point, time.clock].
#pragma once

#include <ctime>
#include <glassc/duration.h>

namespace std {
namespace chrono {

template <class Clock, class Duration = typename Clock::duration> struct time_point {
    using clock = Clock;
    using duration = Duration;
    using rep = typename Duration::rep;
    using period = typename Duration::period;

    constexpr time_point() : since_epoch_(Duration::zero()) {}
    constexpr explicit time_point(const Duration& since_epoch) : since_epoch_(since_epoch) {}
    template <class Other, class = enable_if_t<__is_convertible(Other, Duration)>>
    constexpr time_point(const time_point<Clock, Other>& other) : since_epoch_(other.time_since_epoch()) {}

    constexpr Duration time_since_epoch() const { return since_epoch_; }
    constexpr time_point& operator+=(const Duration& span) { return since_epoch_ += span, *this; }
    constexpr time_point& operator-=(const Duration& span) { return since_epoch_ -= span, *this; }

#if __cplusplus >= 202002L
    constexpr time_point& operator++() { return ++since_epoch_, *this; }
    constexpr time_point& operator--() { return --since_epoch_, *this; }
    constexpr time_point operator++(int) { return time_point(since_epoch_++); }
    constexpr time_point operator--(int) { return time_point(since_epoch_--); }
#endif
    static constexpr time_point min() noexcept { return time_point(Duration::min()); }
    static constexpr time_point max() noexcept { return time_point(Duration::max()); }

private:
    Duration since_epoch_;
};

#define GLASSC_MOVED(op) \
    template <class Clock, class Duration, class Rep, class Period> \
    constexpr auto operator op(const time_point<Clock, Duration>& point, const duration<Rep, Period>& span) { \
        return time_point<Clock, common_type_t<Duration, duration<Rep, Period>>>(point.time_since_epoch() op span); \
    }
GLASSC_MOVED(+)
GLASSC_MOVED(-)
#undef GLASSC_MOVED

template <class Rep, class Period, class Clock, class Duration>
constexpr auto operator+(const duration<Rep, Period>& span, const time_point<Clock, Duration>& point) {
    return point + span;
}

#define GLASSC_BETWEEN(op) \
    template <class Clock, class Left, class Right> \
    constexpr auto operator op(const time_point<Clock, Left>& left, const time_point<Clock, Right>& right) { \
        return left.time_since_epoch() op right.time_since_epoch(); \
    }
GLASSC_EACH_COMPARISON(GLASSC_BETWEEN)
GLASSC_BETWEEN(-)
GLASSC_SINCE_20(GLASSC_BETWEEN(<=>))
#undef GLASSC_BETWEEN

#define GLASSC_ROUNDING(name, of_duration) \
    template <class To, class Clock, class Duration> \
    constexpr time_point<Clock, To> name(const time_point<Clock, Duration>& point) { \
        return time_point<Clock, To>(chrono::of_duration<To>(point.time_since_epoch())); \
    }
GLASSC_ROUNDING(time_point_cast, duration_cast)
GLASSC_ROUNDING(floor, floor)
GLASSC_ROUNDING(ceil, ceil)
GLASSC_ROUNDING(round, round)
#undef GLASSC_ROUNDING

inline namespace _V2 {

struct system_clock {
    using duration = nanoseconds;
    using rep = long;
    using period = nano;
    using time_point = chrono::time_point<system_clock, duration>;
    static constexpr bool is_steady = false;

    static time_point now() noexcept;
    static time_t to_time_t(const time_point& point) noexcept { return point.time_since_epoch().count() / nano::den; }
    static time_point from_time_t(time_t time) noexcept { return time_point(duration(time * nano::den)); }
};

struct steady_clock {
    using duration = nanoseconds;
    using rep = long;
    using period = nano;
    using time_point = chrono::time_point<steady_clock, duration>;
    static constexpr bool is_steady = true;

    static time_point now() noexcept;
};

using high_resolution_clock = system_clock;

} // namespace _V2

#if __cplusplus >= 202002L
template <class Duration> using sys_time = time_point<system_clock, Duration>;
using sys_seconds = sys_time<seconds>;
using sys_days = sys_time<days>;

template <class T>
inline constexpr bool is_clock_v = requires {
    requires __is_same(typename T::duration, duration<typename T::rep, typename T::period>);
    { T::is_steady } -> same_as<const bool&>;
    { T::now() } -> same_as<typename T::time_point>;
};
template <class T> struct is_clock : bool_constant<is_clock_v<T>> {};
#endif
} // namespace chrono

template <class Clock, class Left, class Right>
struct common_type<chrono::time_point<Clock, Left>, chrono::time_point<Clock, Right>> {
    using type = chrono::time_point<Clock, common_type_t<Left, Right>>;
};

#if __cplusplus >= 202002L
namespace filesystem {
struct __file_clock {
    using duration = chrono::nanoseconds;
    using rep = long;
    using period = nano;
    using time_point = chrono::time_point<__file_clock>;
    static constexpr bool is_steady = false;

    static time_point now() noexcept { return time_point(chrono::system_clock::now().time_since_epoch() - epoch_); }
    template <class Duration> static auto from_sys(const chrono::sys_time<Duration>& time) noexcept {
        return chrono::time_point<__file_clock, Duration>(time.time_since_epoch()) - epoch_;
    }
    template <class Duration> static auto to_sys(const chrono::time_point<__file_clock, Duration>& time) noexcept {
        return chrono::sys_time<Duration>(time.time_since_epoch()) + epoch_;
    }

private:
    static constexpr chrono::seconds epoch_{6437664000}; // libstdc++'s is the start of 2174.
};
} // namespace filesystem

namespace chrono {
using file_clock = filesystem::__file_clock;
template <class Duration> using file_time = time_point<file_clock, Duration>;
} // namespace chrono
#endif

} // namespace std
