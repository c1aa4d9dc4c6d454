// The parts of a date in the Gregorian calendar [time.cal].
#pragma once
#include <glassc/clocks.h>
#include <utility>

// What a part derives from its `value_`, and from adding a `Span` to it.
#define GLASSC_CYCLE(name, Span) \
    constexpr name& operator+=(const Span& span) noexcept { return *this = *this + span; } \
    constexpr name& operator-=(const Span& span) noexcept { return *this = *this + -span; } \
    constexpr name& operator++() noexcept { return *this += Span(1); } \
    constexpr name& operator--() noexcept { return *this -= Span(1); } \
    constexpr name operator++(int) noexcept { return std::exchange(*this, *this + Span(1)); } \
    constexpr name operator--(int) noexcept { return std::exchange(*this, *this - Span(1)); } \
    friend constexpr name operator+(const Span& span, const name& part) noexcept { return part + span; } \
    friend constexpr name operator-(const name& part, const Span& span) noexcept { return part + -span; } \
    friend constexpr bool operator==(const name& a, const name& b) noexcept { return a.value_ == b.value_; }
#define GLASSC_ORDERED_CYCLE(name, Span, Number) \
    GLASSC_CYCLE(name, Span) \
    name() = default; \
    constexpr explicit name(Number number) noexcept : value_(number) {} \
    constexpr explicit operator Number() const noexcept { return value_; } \
    friend constexpr strong_ordering operator<=>(const name& a, const name& b) noexcept { \
        return a.value_ <=> b.value_; \
    }

namespace std {

namespace __glassc {
constexpr unsigned floor_modulo(long number, int modulus) noexcept { return (number % modulus + modulus) % modulus; }
} // namespace __glassc

namespace chrono {

struct local_t {};
template <class Duration> using local_time = time_point<local_t, Duration>;
using local_seconds = local_time<seconds>;
using local_days = local_time<days>;

class utc_clock;
class tai_clock;
class gps_clock;
template <class Duration> using utc_time = time_point<utc_clock, Duration>;
template <class Duration> using tai_time = time_point<tai_clock, Duration>;
template <class Duration> using gps_time = time_point<gps_clock, Duration>;
using utc_seconds = utc_time<seconds>;
using tai_seconds = tai_time<seconds>;
using gps_seconds = gps_time<seconds>;

struct leap_second_info {
    bool is_leap_second;
    seconds elapsed;
};

struct last_spec {
    explicit last_spec() = default;
};
inline constexpr last_spec last{};

class day {
    unsigned char value_;

public:
    GLASSC_ORDERED_CYCLE(day, days, unsigned)
    constexpr bool ok() const noexcept { return value_ >= 1 && value_ <= 31; }
    friend constexpr day operator+(const day& part, const days& span) noexcept {
        return day(part.value_ + span.count());
    }
    friend constexpr days operator-(const day& a, const day& b) noexcept { return days(a.value_ - b.value_); }
};

class month {
    unsigned char value_;

public:
    GLASSC_ORDERED_CYCLE(month, months, unsigned)
    constexpr bool ok() const noexcept { return value_ >= 1 && value_ <= 12; }
    friend constexpr month operator+(const month& part, const months& span) noexcept {
        return month(__glassc::floor_modulo(part.value_ - 1 + span.count(), 12) + 1);
    }
    friend constexpr months operator-(const month& a, const month& b) noexcept {
        return months(__glassc::floor_modulo(a.value_ - b.value_, 12));
    }
};

class year {
    short value_;

public:
    GLASSC_ORDERED_CYCLE(year, years, int)
    static constexpr year min() noexcept { return year(-32767); }
    static constexpr year max() noexcept { return year(32767); }
    constexpr bool ok() const noexcept { return value_ >= -32767; }
    constexpr bool is_leap() const noexcept { return value_ % (value_ % 100 ? 4 : 400) == 0; }
    constexpr year operator+() const noexcept { return *this; }
    constexpr year operator-() const noexcept { return year(-value_); }
    friend constexpr year operator+(const year& part, const years& span) noexcept {
        return year(part.value_ + span.count());
    }
    friend constexpr years operator-(const year& a, const year& b) noexcept { return years(a.value_ - b.value_); }
};

class weekday_indexed;
class weekday_last;

class weekday {
    unsigned char value_;

public:
    weekday() = default;
    constexpr explicit weekday(unsigned number) noexcept : value_(number == 7 ? 0 : number) {}
    // 1970 began on a Thursday.
    constexpr weekday(const sys_days& date) noexcept
        : value_(__glassc::floor_modulo(date.time_since_epoch().count() + 4, 7)) {}
    constexpr explicit weekday(const local_days& date) noexcept : weekday(sys_days(date.time_since_epoch())) {}

    GLASSC_CYCLE(weekday, days)
    constexpr unsigned c_encoding() const noexcept { return value_; }
    constexpr unsigned iso_encoding() const noexcept { return value_ ? value_ : 7; }
    constexpr bool ok() const noexcept { return value_ <= 6; }
    constexpr weekday_indexed operator[](unsigned index) const noexcept;
    constexpr weekday_last operator[](last_spec) const noexcept;
    friend constexpr weekday operator+(const weekday& part, const days& span) noexcept {
        return weekday(__glassc::floor_modulo(part.value_ + span.count(), 7));
    }
    friend constexpr days operator-(const weekday& a, const weekday& b) noexcept {
        return days(__glassc::floor_modulo(a.value_ - b.value_, 7));
    }
};

#define GLASSC_NAMED(Part, name, number) inline constexpr Part name = Part(number);
GLASSC_NAMED(month, January, 1)
GLASSC_NAMED(month, February, 2)
GLASSC_NAMED(month, March, 3)
GLASSC_NAMED(month, April, 4)
GLASSC_NAMED(month, May, 5)
GLASSC_NAMED(month, June, 6)
GLASSC_NAMED(month, July, 7)
GLASSC_NAMED(month, August, 8)
GLASSC_NAMED(month, September, 9)
GLASSC_NAMED(month, October, 10)
GLASSC_NAMED(month, November, 11)
GLASSC_NAMED(month, December, 12)
GLASSC_NAMED(weekday, Sunday, 0)
GLASSC_NAMED(weekday, Monday, 1)
GLASSC_NAMED(weekday, Tuesday, 2)
GLASSC_NAMED(weekday, Wednesday, 3)
GLASSC_NAMED(weekday, Thursday, 4)
GLASSC_NAMED(weekday, Friday, 5)
GLASSC_NAMED(weekday, Saturday, 6)
#undef GLASSC_NAMED

// A class that holds a part and gives it by the name of its type.
#define GLASSC_PART(name) \
private: \
    chrono::name name##_; \
\
public: \
    constexpr chrono::name name() const noexcept { return name##_; }
#define GLASSC_EQUALITY(name) friend constexpr bool operator==(const name&, const name&) = default;
#define GLASSC_ORDER(name) friend constexpr strong_ordering operator<=>(const name&, const name&) = default;

class weekday_indexed {
    GLASSC_PART(weekday)
    weekday_indexed() = default;
    constexpr weekday_indexed(const chrono::weekday& part, unsigned index) noexcept : weekday_(part), index_(index) {}
    constexpr unsigned index() const noexcept { return index_; }
    constexpr bool ok() const noexcept { return weekday_.ok() && index_ >= 1 && index_ <= 5; }
    GLASSC_EQUALITY(weekday_indexed)

private:
    unsigned char index_;
};

class weekday_last {
    GLASSC_PART(weekday)
    constexpr explicit weekday_last(const chrono::weekday& part) noexcept : weekday_(part) {}
    constexpr bool ok() const noexcept { return weekday_.ok(); }
    GLASSC_EQUALITY(weekday_last)
};

constexpr weekday_indexed weekday::operator[](unsigned index) const noexcept { return {*this, index}; }
constexpr weekday_last weekday::operator[](last_spec) const noexcept { return weekday_last(*this); }

} // namespace chrono

namespace __glassc {
constexpr chrono::day last_day(chrono::month month, bool is_leap) noexcept {
    unsigned number = unsigned(month);
    return chrono::day(number == 2 ? 28 + is_leap : 30 + (number + number / 8) % 2);
}
} // namespace __glassc

namespace chrono {

class month_day {
    GLASSC_PART(month)
    GLASSC_PART(day)
    month_day() = default;
    constexpr month_day(const chrono::month& month, const chrono::day& day) noexcept : month_(month), day_(day) {}
    constexpr bool ok() const noexcept { return month_.ok() && day_.ok() && day_ <= __glassc::last_day(month_, true); }
    GLASSC_ORDER(month_day)
};

class month_day_last {
    GLASSC_PART(month)
    constexpr explicit month_day_last(const chrono::month& month) noexcept : month_(month) {}
    constexpr bool ok() const noexcept { return month_.ok(); }
    GLASSC_ORDER(month_day_last)
};

#define GLASSC_WEEKDAY_OF_MONTH(name, which) \
    class name { \
        GLASSC_PART(month) \
        GLASSC_PART(which) \
        constexpr name(const chrono::month& month, const chrono::which& part) noexcept \
            : month_(month), which##_(part) {} \
        constexpr bool ok() const noexcept { return month_.ok() && which##_.ok(); } \
        GLASSC_EQUALITY(name) \
    };
GLASSC_WEEKDAY_OF_MONTH(month_weekday, weekday_indexed)
GLASSC_WEEKDAY_OF_MONTH(month_weekday_last, weekday_last)
#undef GLASSC_WEEKDAY_OF_MONTH

} // namespace chrono

inline namespace literals {
inline namespace chrono_literals {
constexpr chrono::day operator""d(unsigned long long number) noexcept { return chrono::day(number); }
constexpr chrono::year operator""y(unsigned long long number) noexcept { return chrono::year(number); }
} // namespace chrono_literals
} // namespace literals

} // namespace std

#undef GLASSC_ORDERED_CYCLE
#undef GLASSC_CYCLE
