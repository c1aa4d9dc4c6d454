// The formatters and stream insertions of durations, time points and the calendar's types [time.format], [time.cal].
#pragma once
#include <glassc/portable/chrono/conversions.h>

namespace std {

namespace __glassc {

// The parts that a type has. It is 0 for a type that is not formatted here.
template <class T>
inline constexpr unsigned parts_of = is_same_v<T, chrono::day>                    ? has_day
    : is_same_v<T, chrono::year>                                                  ? has_year
    : is_same_v<T, chrono::year_month>                                            ? has_year | has_month
    : is_same_v<T, chrono::month_day>                                             ? has_month | has_day
    : is_among<T, chrono::month, chrono::month_day_last>                          ? has_month
    : is_among<T, chrono::weekday, chrono::weekday_indexed, chrono::weekday_last> ? has_weekday
    : is_among<T, chrono::month_weekday, chrono::month_weekday_last>              ? has_month | has_weekday
    : is_among<T, chrono::year_month_day, chrono::year_month_day_last, chrono::year_month_weekday,
               chrono::year_month_weekday_last>
    ? has_date
    : 0u;
template <class Rep, class Period>
inline constexpr unsigned parts_of<chrono::duration<Rep, Period>> = has_time | has_count;
template <class Duration> inline constexpr unsigned parts_of<chrono::hh_mm_ss<Duration>> = has_time;
template <class Duration> inline constexpr unsigned parts_of<chrono::local_time<Duration>> = has_date | has_time;
template <class Duration>
inline constexpr unsigned parts_of<chrono::sys_time<Duration>> = has_date | has_time | has_zone;
template <class Duration>
inline constexpr unsigned parts_of<chrono::file_time<Duration>> = has_date | has_time | has_zone;

template <class T> void gather(time_fields& time, const T& value) {
    using namespace chrono;
    if constexpr (is_same_v<T, day>) time.day = value;
    else if constexpr (is_same_v<T, month>) time.month = value;
    else if constexpr (is_same_v<T, year>) time.year = value;
    else if constexpr (is_same_v<T, weekday>) time.weekday = value;
    else if constexpr (is_among<T, year_month_weekday, year_month_weekday_last>)
        __glassc::gather(time, year_month_day(sys_days(value)));
    else if constexpr (parts_of<T> == has_date) {
        time.year = value.year(), time.month = value.month(), time.day = value.day();
        time.weekday = weekday(date_of(time));
    } else {
        if constexpr (requires { value.year(); }) time.year = value.year();
        if constexpr (requires { value.month(); }) time.month = value.month();
        if constexpr (requires { value.day(); }) time.day = value.day();
        if constexpr (requires { value.weekday(); }) time.weekday = value.weekday();
        if constexpr (requires { value.weekday_indexed(); }) time.weekday = value.weekday_indexed().weekday();
        if constexpr (requires { value.weekday_last(); }) time.weekday = value.weekday_last().weekday();
    }
}

template <class Duration> void gather(time_fields& time, const chrono::hh_mm_ss<Duration>& value) {
    time.is_negative = value.is_negative();
    time.seconds = value.hours().count() * 3600ull + value.minutes().count() * 60 + value.seconds().count();
    if constexpr (constexpr unsigned width = chrono::hh_mm_ss<Duration>::fractional_width; width != 0)
        time.fraction.append(".").append(padded_number(__builtin_llrintl(value.subseconds().count()), width));
}

// [time.duration.io]
inline string unit_of(intmax_t numerator, intmax_t denominator) {
    static constexpr struct {
        intmax_t numerator, denominator;
        const char* unit;
    } named[] = {{1, atto::den, "as"},  {1, femto::den, "fs"}, {1, pico::den, "ps"}, {1, nano::den, "ns"},
                 {1, micro::den, "us"}, {1, 1000, "ms"},       {1, 100, "cs"},       {1, 10, "ds"},
                 {1, 1, "s"},           {10, 1, "das"},        {100, 1, "hs"},       {1000, 1, "ks"},
                 {mega::num, 1, "Ms"},  {giga::num, 1, "Gs"},  {tera::num, 1, "Ts"}, {peta::num, 1, "Ps"},
                 {exa::num, 1, "Es"},   {60, 1, "min"},        {3600, 1, "h"},       {86400, 1, "d"}};
    for (const auto& each : named)
        if (each.numerator == numerator && each.denominator == denominator) return each.unit;
    string unit = string("[").append(padded_number(numerator, 1));
    if (denominator != 1) unit.append("/").append(padded_number(denominator, 1));
    return unit.append("]s");
}

template <class Rep, class Period> void gather(time_fields& time, const chrono::duration<Rep, Period>& value) {
    __glassc::gather(time, chrono::hh_mm_ss<chrono::duration<Rep, Period>>(value));
    time.count = std::format("{}", time.is_negative ? -value.count() : +value.count());
    time.unit = unit_of(Period::type::num, Period::type::den);
}

template <class Clock, class Duration>
void gather(time_fields& time, const chrono::time_point<Clock, Duration>& value) {
    if constexpr (is_same_v<Clock, chrono::file_clock>) __glassc::gather(time, Clock::to_sys(value));
    else {
        auto days = chrono::floor<chrono::days>(value.time_since_epoch());
        auto rest = value.time_since_epoch() - days;
        __glassc::gather(time, chrono::year_month_day(chrono::sys_days(days)));
        __glassc::gather(time, chrono::hh_mm_ss<decltype(rest)>(rest));
    }
}

// What a value looks like without specifiers.
template <class Char, class T> void append_usual(basic_string<Char>& text, const T& value, const locale* place) {
    using namespace chrono;
    time_fields time;
    auto write = [&](const char* pattern) {
        gather(time, value);
        __glassc::append_time<Char>(text, basic_string<Char>(pattern, pattern + __builtin_strlen(pattern)), time,
                                    place);
    };
    auto then = [&](const auto& part, const char* after = "") {
        __glassc::append_usual(text, part, place), __glassc::append_ascii(text, after);
    };
    auto number = [&](unsigned shown, const char* after) {
        __glassc::append_narrow(text, padded_number(shown, 1).append(after));
    };

    if constexpr (is_same_v<T, day>) write(value.ok() ? "%d" : "%d is not a valid day");
    else if constexpr (is_same_v<T, month>) value.ok() ? write("%b") : number(unsigned(value), " is not a valid month");
    else if constexpr (is_same_v<T, year>) write(value.ok() ? "%Y" : "%Y is not a valid year");
    else if constexpr (is_same_v<T, weekday>)
        value.ok() ? write("%a") : number(value.c_encoding(), " is not a valid weekday");
    else if constexpr (is_same_v<T, weekday_indexed>)
        then(value.weekday(), "["), number(value.index(), value.index() - 1 < 5 ? "]" : " is not a valid index]");
    else if constexpr (is_same_v<T, weekday_last>) then(value.weekday(), "[last]");
    else if constexpr (is_same_v<T, month_day>) then(value.month(), "/"), then(value.day());
    else if constexpr (is_same_v<T, month_day_last>) then(value.month(), "/last");
    else if constexpr (is_same_v<T, month_weekday>) then(value.month(), "/"), then(value.weekday_indexed());
    else if constexpr (is_same_v<T, month_weekday_last>) then(value.month(), "/"), then(value.weekday_last());
    else if constexpr (is_same_v<T, year_month>) then(value.year(), "/"), then(value.month());
    else if constexpr (is_same_v<T, year_month_day>) write(value.ok() ? "%F" : "%F is not a valid date");
    else if constexpr (is_same_v<T, year_month_day_last>) then(value.year(), "/"), then(value.month_day_last());
    else if constexpr (is_same_v<T, year_month_weekday>)
        then(value.year(), "/"), then(value.month() / value.weekday_indexed());
    else if constexpr (is_same_v<T, year_month_weekday_last>)
        then(value.year(), "/"), then(value.month() / value.weekday_last());
    else if constexpr (parts_of<T> == has_time) write("%T");
    else if constexpr (parts_of<T> == (has_time | has_count)) {
        basic_ostringstream<Char> stream;
        stream.imbue(place ? *place : locale::classic());
        stream << value.count();
        __glassc::append_narrow(text.append(stream.str()), unit_of(T::period::num, T::period::den));
    } else if constexpr (!requires { typename T::clock; }) write("%F %T %Z");
    else
        write(is_convertible_v<typename T::duration, days> && is_among<typename T::clock, system_clock, local_t> &&
                      !treat_as_floating_point_v<typename T::rep>
                  ? "%F"
                  : "%F %T");
}

template <class Char> constexpr const Char* parse_time_specifiers(const Char* at, const Char* end, unsigned parts) {
    if (at != end && *at != '}' && *at != '%') invalid_format("no '%' at start of chrono-specs");
    while (at != end && *at != '}') {
        if (*at == '{') invalid_format("'{' in chrono-specs");
        if (*at++ != '%') continue;
        Char modifier = at != end && __glassc::is_one_of(*at, "EO") ? *at++ : 0;
        if (at == end) invalid_format("unescaped '%' in chrono-specs");
        unsigned shown = *at == 'j' && !(parts & has_count) ? has_date : __glassc::parts_shown_by(modifier, *at);
        if (shown == ~0u) invalid_format("invalid specifier in chrono-specs");
        if (shown & ~parts)
            invalid_format("format argument does not contain the information required by the chrono-specs");
        ++at;
    }
    return at;
}

} // namespace __glassc

template <class T, __glassc::format_character Char> requires(__glassc::parts_of<T> != 0)
struct formatter<T, Char> {
    constexpr const Char* parse(basic_format_parse_context<Char>& context) {
        bool has_precision = false;
        if constexpr (__glassc::parts_of<T> & __glassc::has_count)
            has_precision = chrono::treat_as_floating_point_v<typename T::rep>;
        const Char* start = spec_.parse_options(context, has_precision ? ".L" : "L");
        const Char* end = __glassc::parse_time_specifiers(start, context.end(), __glassc::parts_of<T>);
        pattern_ = basic_string_view<Char>(start, end - start);
        return end;
    }

    template <class Out> Out format(const T& value, basic_format_context<Out, Char>& context) const {
        basic_string<Char>& text = *context.out().text;
        size_t start = text.size();
        locale chosen = context.locale();
        const locale* place = spec_.is_localized && chosen != locale::classic() ? &chosen : nullptr;
        if (pattern_.empty()) __glassc::append_usual(text, value, place);
        else {
            __glassc::time_fields time;
            gather(time, value);
            __glassc::append_time(text, pattern_, time, place);
        }
        return spec_.pad(context, start, '<');
    }

private:
    __glassc::format_spec<Char> spec_;
    basic_string_view<Char> pattern_;
};

namespace chrono {

// libstdc++ has the insertion of a duration.
template <class Char, class Traits, class T>
requires(__glassc::parts_of<T> != 0 && !(__glassc::parts_of<T> & __glassc::has_count))
basic_ostream<Char, Traits>& operator<<(basic_ostream<Char, Traits>& stream, const T& value) {
    basic_string<Char> text;
    locale chosen = stream.getloc();
    __glassc::append_usual(text, value, chosen != locale::classic() ? &chosen : nullptr);
    return stream << text.c_str();
}

} // namespace chrono

} // namespace std
