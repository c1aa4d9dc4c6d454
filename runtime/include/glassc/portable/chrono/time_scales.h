// The clocks that count leap seconds, and the conversions between clocks [time.clock.utc] to [time.clock.cast].
#pragma once
#include <glassc/portable/chrono/output.h>

namespace std {

namespace __glassc {

// Each leap second so far was inserted before one of these months, written as YYYYMM.
inline constexpr int months_after_leaps[] = {197207, 197301, 197401, 197501, 197601, 197701, 197801, 197901, 198001,
                                             198107, 198207, 198307, 198507, 198801, 199001, 199101, 199207, 199307,
                                             199407, 199601, 199707, 199901, 200601, 200901, 201207, 201507, 201701};

constexpr chrono::sys_seconds start_of_month(int written) {
    return chrono::sys_days(chrono::year(written / 100) / (written % 100) / 1);
}

template <class Duration> using at_least_seconds = common_type_t<Duration, chrono::seconds>;

template <class To, class From, class Duration>
constexpr auto with_epoch_moved(const chrono::time_point<From, Duration>& time, long long seconds) {
    return chrono::time_point<To, at_least_seconds<Duration>>(time.time_since_epoch() + chrono::seconds(seconds));
}

// How long before UTC's epoch those of TAI (1958) and GPS (1980) lie.
inline constexpr long long tai_lead = 378691210, gps_lead = -315964809;

// The two clocks that every other converts to or from.
template <class Clock> inline constexpr bool is_hub_clock = is_among<Clock, chrono::system_clock, chrono::utc_clock>;

} // namespace __glassc

namespace chrono {

template <class Duration> leap_second_info get_leap_second_info(const utc_time<Duration>& time) {
    seconds now = chrono::floor<seconds>(time.time_since_epoch()), elapsed{};
    for (int month : __glassc::months_after_leaps) {
        seconds leap = __glassc::start_of_month(month).time_since_epoch() + elapsed;
        if (now < leap) break;
        ++elapsed;
        if (now == leap) return {true, elapsed};
    }
    return {false, elapsed};
}

#define GLASSC_CLOCK_TYPES(name) \
    using rep = system_clock::rep; \
    using period = system_clock::period; \
    using duration = system_clock::duration; \
    using time_point = chrono::time_point<name>; \
    static constexpr bool is_steady = false;

class utc_clock {
public:
    GLASSC_CLOCK_TYPES(utc_clock)

    static time_point now() { return from_sys(system_clock::now()); }

    // A leap second gives the last instant before it.
    template <class Duration> static auto to_sys(const utc_time<Duration>& time) {
        leap_second_info info = chrono::get_leap_second_info(time);
        auto result = __glassc::with_epoch_moved<system_clock>(time, -info.elapsed.count());
        using Fine = typename decltype(result)::duration;
        if (info.is_leap_second) result = chrono::floor<seconds>(result) + seconds(1) - Fine(1);
        return result;
    }
    template <class Duration>
    static utc_time<__glassc::at_least_seconds<Duration>> from_sys(const sys_time<Duration>& time) {
        int leaps = 0;
        for (int month : __glassc::months_after_leaps)
            leaps += __glassc::start_of_month(month) <= chrono::floor<seconds>(time);
        return __glassc::with_epoch_moved<utc_clock>(time, leaps);
    }
};

// A clock that is `lead` seconds ahead of UTC's count.
#define GLASSC_ATOMIC_CLOCK(name, lead) \
    class name { \
    public: \
        GLASSC_CLOCK_TYPES(name) \
        static time_point now() { return from_utc(utc_clock::now()); } \
        template <class Duration> static auto to_utc(const chrono::time_point<name, Duration>& time) noexcept { \
            return __glassc::with_epoch_moved<utc_clock>(time, -(lead)); \
        } \
        template <class Duration> \
        static chrono::time_point<name, __glassc::at_least_seconds<Duration>> from_utc( \
            const utc_time<Duration>& time) noexcept { \
            return __glassc::with_epoch_moved<name>(time, lead); \
        } \
    };
GLASSC_ATOMIC_CLOCK(tai_clock, __glassc::tai_lead)
GLASSC_ATOMIC_CLOCK(gps_clock, __glassc::gps_lead)
#undef GLASSC_ATOMIC_CLOCK
#undef GLASSC_CLOCK_TYPES

template <class To, class From> struct clock_time_conversion {};

template <class Clock> struct clock_time_conversion<Clock, Clock> {
    template <class Duration> auto operator()(const time_point<Clock, Duration>& time) const { return time; }
};

template <class To, class From>
requires(!is_same_v<To, From> && (__glassc::is_hub_clock<To> || __glassc::is_hub_clock<From>))
struct clock_time_conversion<To, From> {
    template <class Duration, class Own = From> requires is_same_v<To, system_clock>
    auto operator()(const time_point<From, Duration>& time) const -> decltype(Own::to_sys(time)) {
        return Own::to_sys(time);
    }
    template <class Duration, class Own = To> requires is_same_v<From, system_clock>
    auto operator()(const time_point<From, Duration>& time) const -> decltype(Own::from_sys(time)) {
        return Own::from_sys(time);
    }
    template <class Duration, class Own = From> requires is_same_v<To, utc_clock>
    auto operator()(const time_point<From, Duration>& time) const -> decltype(Own::to_utc(time)) {
        return Own::to_utc(time);
    }
    template <class Duration, class Own = To> requires is_same_v<From, utc_clock>
    auto operator()(const time_point<From, Duration>& time) const -> decltype(Own::from_utc(time)) {
        return Own::from_utc(time);
    }
};

} // namespace chrono

namespace __glassc {

template <class To, class Time>
using on_clock = decltype(chrono::clock_time_conversion<To, typename Time::clock>()(std::declval<const Time&>()));

template <class Time, class... Route> inline constexpr bool has_route = true;
template <class Time, class Next, class... Later>
inline constexpr bool has_route<Time, Next, Later...> =
    requires { requires has_route<on_clock<Next, Time>, Later...>; };

template <class Next, class... Later, class Time> auto along_route(const Time& time) {
    auto next = chrono::clock_time_conversion<Next, typename Time::clock>()(time);
    if constexpr (sizeof...(Later) == 0) return next;
    else return __glassc::along_route<Later...>(next);
}

template <class Duration>
inline constexpr unsigned parts_of<chrono::utc_time<Duration>> = has_date | has_time | has_zone;
template <class Duration>
inline constexpr unsigned parts_of<chrono::tai_time<Duration>> = has_date | has_time | has_zone;
template <class Duration>
inline constexpr unsigned parts_of<chrono::gps_time<Duration>> = has_date | has_time | has_zone;

template <class Duration> void gather(time_fields& time, const chrono::utc_time<Duration>& value) {
    chrono::leap_second_info info = chrono::get_leap_second_info(value);
    __glassc::gather(time, __glassc::with_epoch_moved<chrono::system_clock>(value, -info.elapsed.count()));
    time.is_leap_second = info.is_leap_second;
}

// The days of TAI and GPS count from their epochs, without leap seconds.
inline constexpr long long tai_epoch = -4383 * 86400ll, gps_epoch = 3657 * 86400ll;

template <class Duration> void gather(time_fields& time, const chrono::tai_time<Duration>& value) {
    __glassc::gather(time, __glassc::with_epoch_moved<chrono::system_clock>(value, tai_epoch));
    time.zone = "TAI";
}

template <class Duration> void gather(time_fields& time, const chrono::gps_time<Duration>& value) {
    __glassc::gather(time, __glassc::with_epoch_moved<chrono::system_clock>(value, gps_epoch));
    time.zone = "GPS";
}

} // namespace __glassc

namespace chrono {

// The shortest route is taken [time.clock.cast.fn].
template <class To, class From, class Duration, class Time = time_point<From, Duration>>
requires __glassc::has_route<Time, To> || __glassc::has_route<Time, system_clock, utc_clock, To> ||
    __glassc::has_route<Time, utc_clock, system_clock, To> || __glassc::has_route<Time, system_clock, To> ||
    __glassc::has_route<Time, utc_clock, To>
auto clock_cast(const time_point<From, Duration>& time) {
    using __glassc::along_route, __glassc::has_route;
    if constexpr (has_route<Time, To>) return along_route<To>(time);
    else if constexpr (has_route<Time, system_clock, To>) return along_route<system_clock, To>(time);
    else if constexpr (has_route<Time, utc_clock, To>) return along_route<utc_clock, To>(time);
    else if constexpr (has_route<Time, system_clock, utc_clock, To>)
        return along_route<system_clock, utc_clock, To>(time);
    else return along_route<utc_clock, system_clock, To>(time);
}

} // namespace chrono

} // namespace std
