// Whole dates [time.cal.ymd] and their kin, the `/` that builds them [time.cal.operators], and times of day [time.hms].
#pragma once
#include <glassc/calendar.h>

// Moves a date by months or years. The other arguments are what follows the year and the month in its constructor.
// As templates, those for months lose a tie over a span that converts to both.
#define GLASSC_MOVES_BY(name, Span, prefix) \
    prefix constexpr name& operator+=(const Span& span) noexcept { return *this = *this + span; } \
    prefix constexpr name& operator-=(const Span& span) noexcept { return *this = *this + -span; } \
    prefix friend constexpr name operator+(const Span& span, const name& date) noexcept { return date + span; } \
    prefix friend constexpr name operator-(const name& date, const Span& span) noexcept { return date + -span; }
#define GLASSC_MOVES(name, ...) \
    GLASSC_MOVES_BY(name, years, ) \
    GLASSC_MOVES_BY(name, months, template <class = void>) \
    friend constexpr name operator+(const name& date, const years& span) noexcept { \
        return date.moved_to(date.year() + span, date.month()); \
    } \
    template <class = void> friend constexpr name operator+(const name& date, const months& span) noexcept { \
        long count = long(unsigned(date.month())) - 1 + span.count(); \
        return date.moved_to(date.year() + years((count - __glassc::floor_modulo(count, 12)) / 12), \
                             date.month() + span); \
    } \
\
private: \
    constexpr name moved_to(chrono::year year, chrono::month month) const noexcept { return {year, __VA_ARGS__}; } \
\
public:
#define GLASSC_COUNTS_DAYS(...) \
    constexpr operator sys_days() const noexcept { return __VA_ARGS__; } \
    constexpr explicit operator local_days() const noexcept { return local_days(sys_days(*this).time_since_epoch()); }

namespace std {

namespace __glassc {

// Counted in years that start in March, so that a leap day comes last, and in eras of 400 of those.
inline constexpr long days_in_era = 146097, days_before_1970 = 719468;

constexpr chrono::sys_days day_number(chrono::year year, chrono::month month, chrono::day day) noexcept {
    long shifted = int(year) - (unsigned(month) <= 2), within = floor_modulo(shifted, 400);
    long into_year = (153 * ((unsigned(month) + 9) % 12) + 2) / 5 + long(unsigned(day)) - 1;
    long into_era = within * 365 + within / 4 - within / 100 + into_year;
    return chrono::sys_days(chrono::days((shifted - within) / 400 * days_in_era + into_era - days_before_1970));
}

} // namespace __glassc

namespace chrono {

class year_month {
    GLASSC_PART(year)
    GLASSC_PART(month)
    year_month() = default;
    constexpr year_month(const chrono::year& year, const chrono::month& month) noexcept : year_(year), month_(month) {}
    constexpr bool ok() const noexcept { return year_.ok() && month_.ok(); }
    GLASSC_ORDER(year_month)
    GLASSC_MOVES(year_month, month)
    friend constexpr months operator-(const year_month& a, const year_month& b) noexcept {
        return a.year_ - b.year_ + months(int(unsigned(a.month_) - unsigned(b.month_)));
    }
};

class year_month_day_last {
    GLASSC_PART(year)
    GLASSC_PART(month_day_last)
    constexpr year_month_day_last(const chrono::year& year, const chrono::month_day_last& part) noexcept
        : year_(year), month_day_last_(part) {}
    constexpr chrono::month month() const noexcept { return month_day_last_.month(); }
    constexpr chrono::day day() const noexcept { return __glassc::last_day(month(), year_.is_leap()); }
    constexpr bool ok() const noexcept { return year_.ok() && month_day_last_.ok(); }
    GLASSC_COUNTS_DAYS(__glassc::day_number(year_, month(), day()))
    GLASSC_ORDER(year_month_day_last)
    GLASSC_MOVES(year_month_day_last, chrono::month_day_last(month))
};

class year_month_day {
    GLASSC_PART(year)
    GLASSC_PART(month)
    GLASSC_PART(day)
    year_month_day() = default;
    constexpr year_month_day(const chrono::year& year, const chrono::month& month, const chrono::day& day) noexcept
        : year_(year), month_(month), day_(day) {}
    constexpr year_month_day(const year_month_day_last& date) noexcept
        : year_month_day(date.year(), date.month(), date.day()) {}
    constexpr explicit year_month_day(const local_days& date) noexcept
        : year_month_day(sys_days(date.time_since_epoch())) {}
    constexpr year_month_day(const sys_days& date) noexcept {
        long count = date.time_since_epoch().count() + __glassc::days_before_1970;
        long into_era = __glassc::floor_modulo(count, __glassc::days_in_era);
        long within = (into_era - into_era / 1460 + into_era / 36524 - into_era / 146096) / 365;
        long into_year = into_era - (within * 365 + within / 4 - within / 100), since_march = (5 * into_year + 2) / 153;
        year_ = chrono::year((count - into_era) / __glassc::days_in_era * 400 + within + (since_march >= 10));
        month_ = chrono::month((since_march + 2) % 12 + 1);
        day_ = chrono::day(into_year - (153 * since_march + 2) / 5 + 1);
    }

    constexpr bool ok() const noexcept {
        return year_.ok() && month_.ok() && day_.ok() && day_ <= __glassc::last_day(month_, year_.is_leap());
    }
    GLASSC_COUNTS_DAYS(__glassc::day_number(year_, month_, day_))
    GLASSC_ORDER(year_month_day)
    GLASSC_MOVES(year_month_day, month, day_)
};

class year_month_weekday {
    GLASSC_PART(year)
    GLASSC_PART(month)
    GLASSC_PART(weekday_indexed)
    year_month_weekday() = default;
    constexpr year_month_weekday(const chrono::year& year, const chrono::month& month,
                                 const chrono::weekday_indexed& part) noexcept
        : year_(year), month_(month), weekday_indexed_(part) {}
    constexpr explicit year_month_weekday(const local_days& date) noexcept
        : year_month_weekday(sys_days(date.time_since_epoch())) {}
    constexpr year_month_weekday(const sys_days& date) noexcept {
        year_month_day plain(date);
        *this = {plain.year(), plain.month(), chrono::weekday(date)[(unsigned(plain.day()) + 6) / 7]};
    }

    constexpr chrono::weekday weekday() const noexcept { return weekday_indexed_.weekday(); }
    constexpr unsigned index() const noexcept { return weekday_indexed_.index(); }
    constexpr bool ok() const noexcept {
        return year_.ok() && month_.ok() && weekday_indexed_.ok() && year_month_day(sys_days(*this)).month() == month_;
    }
    GLASSC_COUNTS_DAYS(first_of_month() + (weekday() - chrono::weekday(first_of_month())) + weeks(long(index()) - 1))
    GLASSC_EQUALITY(year_month_weekday)
    GLASSC_MOVES(year_month_weekday, month, weekday_indexed_)

private:
    constexpr sys_days first_of_month() const noexcept { return __glassc::day_number(year_, month_, day(1)); }
};

class year_month_weekday_last {
    GLASSC_PART(year)
    GLASSC_PART(month)
    GLASSC_PART(weekday_last)
    constexpr year_month_weekday_last(const chrono::year& year, const chrono::month& month,
                                      const chrono::weekday_last& part) noexcept
        : year_(year), month_(month), weekday_last_(part) {}

    constexpr chrono::weekday weekday() const noexcept { return weekday_last_.weekday(); }
    constexpr bool ok() const noexcept { return year_.ok() && month_.ok() && weekday_last_.ok(); }
    GLASSC_COUNTS_DAYS(last_of_month() - (chrono::weekday(last_of_month()) - weekday()))
    GLASSC_EQUALITY(year_month_weekday_last)
    GLASSC_MOVES(year_month_weekday_last, month, weekday_last_)

private:
    constexpr sys_days last_of_month() const noexcept { return year_month_day_last(year_, month_day_last(month_)); }
};

// `a / b` gives a Result. A number may stand for the month or the year that `a` is, and then the two may change places.
#define GLASSC_JOIN(Result, A, B, ...) \
    constexpr Result operator/(A a, B b) noexcept { return Result(__VA_ARGS__); }
#define GLASSC_JOIN_ANY_WAY(Result, A, B, ...) \
    GLASSC_JOIN(Result, const A&, B, __VA_ARGS__) \
    GLASSC_JOIN(Result, int, B, A(a) / b) \
    GLASSC_JOIN(Result, B, const A&, b / a) \
    GLASSC_JOIN(Result, B, int, A(b) / a)
GLASSC_JOIN(year_month, const year&, const month&, a, b)
GLASSC_JOIN(year_month, const year&, int, a, month(b))
GLASSC_JOIN_ANY_WAY(month_day, month, const day&, a, b)
GLASSC_JOIN(month_day, const month&, int, a, day(b))
GLASSC_JOIN_ANY_WAY(month_day_last, month, last_spec, a)
GLASSC_JOIN_ANY_WAY(month_weekday, month, const weekday_indexed&, a, b)
GLASSC_JOIN_ANY_WAY(month_weekday_last, month, const weekday_last&, a, b)
GLASSC_JOIN_ANY_WAY(year_month_day, year, const month_day&, a, b.month(), b.day())
GLASSC_JOIN_ANY_WAY(year_month_day_last, year, const month_day_last&, a, b)
GLASSC_JOIN_ANY_WAY(year_month_weekday, year, const month_weekday&, a, b.month(), b.weekday_indexed())
GLASSC_JOIN_ANY_WAY(year_month_weekday_last, year, const month_weekday_last&, a, b.month(), b.weekday_last())
GLASSC_JOIN(year_month_day, const year_month&, const day&, a.year(), a.month(), b)
GLASSC_JOIN(year_month_day, const year_month&, int, a.year(), a.month(), day(b))
GLASSC_JOIN(year_month_day_last, const year_month&, last_spec, a.year(), a.month() / b)
GLASSC_JOIN(year_month_weekday, const year_month&, const weekday_indexed&, a.year(), a.month(), b)
GLASSC_JOIN(year_month_weekday_last, const year_month&, const weekday_last&, a.year(), a.month(), b)
#undef GLASSC_JOIN_ANY_WAY
#undef GLASSC_JOIN

template <class Duration> class hh_mm_ss {
    static constexpr long power_of_ten(unsigned exponent) { return exponent ? 10 * power_of_ten(exponent - 1) : 1; }
    // As many decimals as show a tick exactly, or else six.
    static constexpr unsigned exact_width(unsigned width) {
        return width > 18 ? 6 : power_of_ten(width) % Duration::period::den ? exact_width(width + 1) : width;
    }

public:
    static constexpr unsigned fractional_width = exact_width(0);
    using precision = duration<common_type_t<typename Duration::rep, long>, ratio<1, power_of_ten(fractional_width)>>;

    constexpr hh_mm_ss() noexcept : hh_mm_ss(Duration::zero()) {}
    constexpr explicit hh_mm_ss(Duration span)
        : is_negative_(span < Duration::zero()), hours_(chrono::duration_cast<chrono::hours>(chrono::abs(span))),
          minutes_(chrono::duration_cast<chrono::minutes>(chrono::abs(span) - hours_)),
          seconds_(chrono::duration_cast<chrono::seconds>(chrono::abs(span) - hours_ - minutes_)),
          subseconds_(chrono::duration_cast<precision>(chrono::abs(span) - hours_ - minutes_ - seconds_)) {}

    constexpr bool is_negative() const noexcept { return is_negative_; }
    constexpr chrono::hours hours() const noexcept { return hours_; }
    constexpr chrono::minutes minutes() const noexcept { return minutes_; }
    constexpr chrono::seconds seconds() const noexcept { return seconds_; }
    constexpr precision subseconds() const noexcept { return subseconds_; }
    constexpr precision to_duration() const noexcept {
        return (hours_ + minutes_ + seconds_ + subseconds_) * (is_negative_ ? -1 : 1);
    }
    constexpr explicit operator precision() const noexcept { return to_duration(); }

private:
    bool is_negative_;
    chrono::hours hours_;
    chrono::minutes minutes_;
    chrono::seconds seconds_;
    precision subseconds_;
};

constexpr bool is_am(const hours& hour) noexcept { return hour.count() >= 0 && hour.count() <= 11; }
constexpr bool is_pm(const hours& hour) noexcept { return hour.count() >= 12 && hour.count() <= 23; }
constexpr hours make12(const hours& hour) noexcept { return hours((hour.count() + 11) % 12 + 1); }
constexpr hours make24(const hours& hour, bool is_pm) noexcept { return hours(hour.count() % 12 + 12 * is_pm); }

} // namespace chrono

} // namespace std

#undef GLASSC_COUNTS_DAYS
#undef GLASSC_MOVES
#undef GLASSC_MOVES_BY
#undef GLASSC_ORDER
#undef GLASSC_EQUALITY
#undef GLASSC_PART
