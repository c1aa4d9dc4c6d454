// `from_stream` and `parse`: durations, points in time and the calendar's types from their text [time.parse].
#pragma once
#include <glassc/portable/chrono/reading.h>
#include <glassc/portable/chrono/time_scales.h>

namespace std {

namespace __glassc {

constexpr bool is_told(int field) { return field != read_fields::untold; }
constexpr int or_zero(int field) { return is_told(field) ? field : 0; }

// Each `settle` gives a value what the fields say, or leaves it and returns false if they do not say enough.

inline bool settle(const read_fields& fields, chrono::year& value) {
    int year = fields.year;
    if (is_told(fields.year_of_century)) {
        int century = is_told(fields.century) ? fields.century : fields.year_of_century < 69 ? 20 : 19;
        if (!is_told(year)) year = century * 100 + fields.year_of_century;
        else if (__builtin_abs(year) % 100 != fields.year_of_century) return false;
    }
    return is_told(year) && (value = chrono::year(year), true);
}

inline bool settle(const read_fields& fields, chrono::year_month_day& value) {
    using namespace chrono;
    year told_year;
    year_month_day date;
    weekday told_weekday(or_zero(fields.weekday));
    auto in_week = [&](sys_days first_week, int week) {
        return first_week + weeks(week - 1) + (told_weekday - weekday(first_week));
    };
    if (is_told(fields.iso_year) && is_told(fields.iso_week) && is_told(fields.weekday))
        date = in_week(sys_days(year(fields.iso_year) / January / Thursday[1]) - days(3), fields.iso_week);
    else if (!settle(fields, told_year)) return false;
    else if (is_told(fields.month) && is_told(fields.day)) date = told_year / fields.month / fields.day;
    else {
        if (is_told(fields.day_of_year)) date = sys_days(told_year / 1 / 1) + days(fields.day_of_year - 1);
        else if (is_told(fields.weekday) && is_told(fields.week_from_sunday))
            date = in_week(told_year / January / Sunday[1], fields.week_from_sunday);
        else if (is_told(fields.weekday) && is_told(fields.week_from_monday))
            date = in_week(told_year / January / Monday[1], fields.week_from_monday);
        else return false;
        if (date.year() != told_year) return false;
    }
    return date.ok() && (!is_told(fields.weekday) || weekday(sys_days(date)) == told_weekday) && (value = date, true);
}

inline bool settle(const read_fields& fields, chrono::month& value) {
    if (is_told(fields.month)) return value = chrono::month(fields.month), true;
    chrono::year_month_day date;
    return settle(fields, date) && (value = date.month(), true);
}

inline bool settle(const read_fields& fields, chrono::day& value) {
    if (is_told(fields.day)) return value = chrono::day(fields.day), true;
    chrono::year_month_day date;
    return settle(fields, date) && (value = date.day(), true);
}

inline bool settle(const read_fields& fields, chrono::weekday& value) {
    if (is_told(fields.weekday)) return value = chrono::weekday(fields.weekday), true;
    chrono::year_month_day date;
    return settle(fields, date) && (value = chrono::weekday(chrono::sys_days(date)), true);
}

inline bool settle(const read_fields& fields, chrono::year_month& value) {
    chrono::year year;
    chrono::month month;
    return settle(fields, year) && settle(fields, month) && (value = year / month, true);
}

inline bool settle(const read_fields& fields, chrono::month_day& value) {
    chrono::month month;
    chrono::day day;
    return settle(fields, month) && settle(fields, day) && (month / day).ok() && (value = month / day, true);
}

// The hours, minutes and whole seconds. `%I` says nothing without `%p`.
inline bool settle_time(const read_fields& fields, chrono::seconds& value) {
    long long hours = or_zero(fields.hours);
    if (is_told(fields.hours_of_half_day)) {
        hours = fields.hours_of_half_day % 12 + 12 * or_zero(fields.is_afternoon);
        if (!is_told(fields.is_afternoon) || (is_told(fields.hours) && fields.hours != hours)) return false;
    }
    return value = chrono::seconds((hours * 60 + or_zero(fields.minutes)) * 60 + or_zero(fields.seconds)), true;
}

template <class Duration> Duration with_fraction(chrono::seconds whole, const read_fields& fields) {
    chrono::duration<long double> fraction(fields.fraction);
    if constexpr (chrono::treat_as_floating_point_v<typename Duration::rep>) return whole + fraction;
    else return chrono::round<Duration>(whole + chrono::round<at_least_seconds<Duration>>(fraction));
}

template <class Rep, class Period> bool settle(const read_fields& fields, chrono::duration<Rep, Period>& value) {
    chrono::seconds time;
    bool has_any = is_told(fields.day_of_year) || is_told(fields.hours) || is_told(fields.hours_of_half_day) ||
        is_told(fields.minutes) || is_told(fields.seconds);
    if (!has_any || !settle_time(fields, time)) return false;
    time += chrono::days(or_zero(fields.day_of_year));
    return value = __glassc::with_fraction<chrono::duration<Rep, Period>>(time, fields), true;
}

template <class Clock, class Duration> requires(parts_of<chrono::time_point<Clock, Duration>> != 0)
bool settle(const read_fields& fields, chrono::time_point<Clock, Duration>& value) {
    using namespace chrono;
    year_month_day date;
    seconds time;
    if (!settle(fields, date) || !settle_time(fields, time)) return false;
    if (fields.seconds > (is_same_v<Clock, utc_clock> ? 60 : 59)) return false;
    time += sys_days(date).time_since_epoch();
    if constexpr (!is_same_v<Clock, local_t>) time -= minutes(or_zero(fields.offset));

    if constexpr (is_same_v<Clock, utc_clock>) {
        seconds leap(fields.seconds == 60);
        time = utc_clock::from_sys(sys_seconds(time - leap)).time_since_epoch() + leap;
        if (leap.count() && !get_leap_second_info(utc_seconds(time)).is_leap_second) return false;
    } else if constexpr (is_same_v<Clock, tai_clock>) time -= seconds(tai_epoch);
    else if constexpr (is_same_v<Clock, gps_clock>) time -= seconds(gps_epoch);
    else if constexpr (is_same_v<Clock, file_clock>) time = Clock::from_sys(sys_seconds(time)).time_since_epoch();
    return value = time_point<Clock, Duration>(__glassc::with_fraction<Duration>(time, fields)), true;
}

template <class T> constexpr int decimals_of() {
    if constexpr (requires { typename T::rep; })
        return chrono::treat_as_floating_point_v<typename T::rep>
            ? 18
            : chrono::hh_mm_ss<chrono::duration<typename T::rep, typename T::period>>::fractional_width;
    else return 0;
}

} // namespace __glassc

namespace chrono {

template <class Char, class Traits, class T, class Allocator = allocator<Char>>
requires requires(const __glassc::read_fields& fields, T& value) { __glassc::settle(fields, value); }
basic_istream<Char, Traits>& from_stream(basic_istream<Char, Traits>& in, const Char* pattern, T& value,
                                         basic_string<Char, Traits, Allocator>* zone = nullptr,
                                         minutes* offset = nullptr) {
    typename basic_istream<Char, Traits>::sentry is_ready(in, true);
    if (!is_ready) return in;
    __glassc::field_reader<Char, Traits> reader(in.rdbuf(), __glassc::decimals_of<T>(),
                                                __glassc::parts_of<T> & __glassc::has_count);
    const __glassc::read_fields& fields = reader.fields;
    bool is_read = reader.read(pattern) && __glassc::settle(fields, value);
    if (is_read && zone && !fields.zone.empty()) zone->assign(fields.zone.begin(), fields.zone.end());
    if (is_read && offset && __glassc::is_told(fields.offset)) *offset = minutes(fields.offset);
    in.setstate((is_read ? ios_base::goodbit : ios_base::failbit) |
                (reader.has_met_end ? ios_base::eofbit : ios_base::goodbit));
    return in;
}

} // namespace chrono

namespace __glassc {

// What `parse` gives. `Zone` is void if the caller wants no abbreviation.
template <class Char, class T, class Zone> struct time_request {
    const Char* pattern;
    T* value;
    Zone* zone;
    chrono::minutes* offset;

    template <class Traits>
    friend basic_istream<Char, Traits>& operator>>(basic_istream<Char, Traits>& in, const time_request& request) {
        using chrono::from_stream;
        using Text = conditional_t<is_void_v<Zone>, basic_string<Char, Traits>, Zone>;
        Text* zone = static_cast<Text*>(request.zone);
        // A program's own overload may have fewer parameters.
        if constexpr (requires { from_stream(in, request.pattern, *request.value, zone, request.offset); })
            from_stream(in, request.pattern, *request.value, zone, request.offset);
        else if constexpr (!is_void_v<Zone>) from_stream(in, request.pattern, *request.value, zone);
        else from_stream(in, request.pattern, *request.value);
        return in;
    }
};

} // namespace __glassc

namespace chrono {

template <class Char, class T> auto parse(const Char* pattern, T& value) {
    return __glassc::time_request<Char, T, void>{pattern, std::addressof(value), nullptr, nullptr};
}
template <class Char, class T> auto parse(const Char* pattern, T& value, minutes& offset) {
    return __glassc::time_request<Char, T, void>{pattern, std::addressof(value), nullptr, &offset};
}
template <class Char, class T, class Traits, class Allocator>
auto parse(const Char* pattern, T& value, basic_string<Char, Traits, Allocator>& zone) {
    using Zone = basic_string<Char, Traits, Allocator>;
    return __glassc::time_request<Char, T, Zone>{pattern, std::addressof(value), &zone, nullptr};
}
template <class Char, class T, class Traits, class Allocator>
auto parse(const Char* pattern, T& value, basic_string<Char, Traits, Allocator>& zone, minutes& offset) {
    using Zone = basic_string<Char, Traits, Allocator>;
    return __glassc::time_request<Char, T, Zone>{pattern, std::addressof(value), &zone, &offset};
}
template <class Char, class Traits, class Allocator, class... Outputs>
auto parse(const basic_string<Char, Traits, Allocator>& pattern, Outputs&... outputs) {
    return chrono::parse(pattern.c_str(), outputs...);
}

} // namespace chrono

} // namespace std
