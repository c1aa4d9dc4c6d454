// Reads the fields of a date or a time from a stream, by a pattern of conversion specifiers [time.parse].
#pragma once
#include <glassc/portable/chrono/conversions.h>

namespace std::__glassc {

// What the text has told.
struct read_fields {
    static constexpr int untold = -__INT_MAX__;

    int year = untold, century = untold, year_of_century = untold, iso_year = untold, month = untold, day = untold;
    int day_of_year = untold, weekday = untold, week_from_sunday = untold, week_from_monday = untold, iso_week = untold;
    int hours = untold, hours_of_half_day = untold, is_afternoon = untold, minutes = untold, seconds = untold;
    int offset = untold;
    long double fraction = 0;
    string zone;
};

template <class Char, class Traits> class field_reader {
public:
    read_fields fields;
    bool has_met_end = false;

    // `decimals` is how many digits a second's fraction may have.
    field_reader(basic_streambuf<Char, Traits>* source, int decimals, bool is_duration)
        : source_(source), decimals_(decimals), is_duration_(is_duration) {}

    template <class PatternChar> bool read(const PatternChar* pattern) {
        while (*pattern) {
            PatternChar wanted = *pattern++;
            if (is_space_(wanted)) {
                while (is_space_(peek_())) source_->sbumpc();
            } else if (wanted != '%') {
                if (!take_(Char(wanted))) return false;
            } else {
                int width = 0;
                while (*pattern >= '0' && *pattern <= '9') width = width * 10 + (*pattern++ - '0');
                bool is_modified = *pattern == 'E' || *pattern == 'O';
                pattern += is_modified;
                if (!*pattern || !field_(*pattern++, width, is_modified)) return false;
            }
        }
        return true;
    }

private:
    bool field_(int letter, int width, bool is_modified) {
        auto number = [&](int& field, int usual_width, int least, int most) {
            int value;
            return number_(value, width ? width : usual_width, least < 0) && value >= least && value <= most &&
                tell_(field, value);
        };
        switch (letter) {
        case 'a':
        case 'A': return word_(fields.weekday, 0, 6, [](int day) { return weekday_name(chrono::weekday(day)); });
        case 'b':
        case 'B':
        case 'h': return word_(fields.month, 1, 12, [](int month) { return month_name(chrono::month(month)); });
        case 'c': return read("%a %b %e %T %Y");
        case 'C': return number(fields.century, 2, -327, 327);
        case 'd': return number(fields.day, 2, 1, 31);
        case 'e': return number(fields.day, take_(' ') ? 1 : 2, 1, 31);
        case 'D':
        case 'x': return read("%m/%d/%y");
        case 'F': return field_('Y', width, false) && read("-%m-%d");
        case 'g': {
            int year = read_fields::untold;
            return number(year, 2, 0, 99) && tell_(fields.iso_year, year + (year < 69 ? 2000 : 1900));
        }
        case 'G': return number(fields.iso_year, 4, -32767, 32767);
        case 'H': return number(fields.hours, 2, 0, is_duration_ ? __INT_MAX__ : 23);
        case 'I': return number(fields.hours_of_half_day, 2, 1, 12);
        case 'j': return number(fields.day_of_year, 3, !is_duration_, is_duration_ ? __INT_MAX__ : 366);
        case 'm': return number(fields.month, 2, 1, 12);
        case 'M': return number(fields.minutes, 2, 0, is_duration_ ? __INT_MAX__ : 59);
        case 'n': return is_space_(peek_()) && take_(peek_());
        case 'p': return word_(fields.is_afternoon, 0, 1, [](int half) { return string_view(half ? "PM" : "AM"); });
        case 'r': return read("%I:%M:%S %p");
        case 'R': return read("%H:%M");
        case 'S': return seconds_(width ? width : 2 + (decimals_ ? 1 + decimals_ : 0), width ? width : 2);
        case 't': return !is_space_(peek_()) || take_(peek_());
        case 'T':
        case 'X': return read("%H:%M:%S");
        case 'u': {
            int day = read_fields::untold;
            return number(day, 1, 1, 7) && tell_(fields.weekday, day % 7);
        }
        case 'U': return number(fields.week_from_sunday, 2, 0, 53);
        case 'V': return number(fields.iso_week, 2, 1, 53);
        case 'w': return number(fields.weekday, 1, 0, 6);
        case 'W': return number(fields.week_from_monday, 2, 0, 53);
        case 'y': return number(fields.year_of_century, 2, 0, 99);
        case 'Y': return number(fields.year, 4, -32767, 32767);
        case 'z': return offset_(is_modified);
        case 'Z':
            for (fields.zone.clear(); is_of_zone_(peek_());) fields.zone.push_back(char(source_->sbumpc()));
            return !fields.zone.empty();
        case '%': return take_('%');
        default: return false;
        }
    }

    // A field may be told twice, but not in two ways.
    static bool tell_(int& field, int value) {
        if (field == read_fields::untold) field = value;
        return field == value;
    }

    bool number_(int& value, int width, bool may_have_sign = false) {
        bool is_negative = may_have_sign && !take_('+') && take_('-');
        int digits = 0;
        for (value = 0; digits < width && is_digit_(peek_()); ++digits) {
            if (value >= __INT_MAX__ / 10) return false;
            value = value * 10 + int(source_->sbumpc() - '0');
        }
        if (is_negative) value = -value;
        return digits != 0;
    }

    bool seconds_(int width, int whole_width) {
        int whole = 0, used = 0;
        for (int digit; used < whole_width && number_(digit, 1); ++used)
            if (__builtin_mul_overflow(whole, 10, &whole) || __builtin_add_overflow(whole, digit, &whole)) return false;
        if (used && decimals_ && ++used < width && take_('.')) {
            long double unit = 1;
            for (int digit; used < width && number_(digit, 1); ++used) fields.fraction += digit * (unit /= 10);
        }
        return used && tell_(fields.seconds, whole);
    }

    // `-0430`, or `-4:30` if the specifier is modified.
    bool offset_(bool has_colon) {
        int sign = !take_('+') && take_('-') ? -1 : 1, hours, minutes = 0;
        if (!number_(hours, 2)) return false;
        if ((has_colon ? take_(':') : is_digit_(peek_())) && !number_(minutes, 2)) return false;
        return minutes < 60 && tell_(fields.offset, sign * (hours * 60 + minutes));
    }

    // One of some names, whole or by its first three letters, in either case.
    template <class Names> bool word_(int& field, int first, int last, Names name_of) {
        unsigned candidates = (2u << last) - (1u << first);
        size_t length = 0;
        for (;; ++length, source_->sbumpc()) {
            unsigned longer = 0;
            for (int index = first; index <= last; ++index)
                if (string_view name = name_of(index); candidates >> index & 1 && length < name.size())
                    longer |= unsigned((peek_() | ' ') == (name[length] | ' ')) << index;
            if (!longer) break;
            candidates = longer;
        }
        int found = __builtin_ctz(candidates);
        return (length == 3 || length == name_of(found).size()) && tell_(field, found);
    }

    // It is 0 at the end.
    Char peek_() {
        auto next = source_->sgetc();
        has_met_end = Traits::eq_int_type(next, Traits::eof());
        return has_met_end ? Char() : Traits::to_char_type(next);
    }
    bool take_(Char wanted) { return peek_() == wanted && (source_->sbumpc(), true); }

    static bool is_digit_(int code) { return code >= '0' && code <= '9'; }
    static bool is_space_(int code) { return code == ' ' || (code >= '\t' && code <= '\r'); }
    static bool is_of_zone_(int code) {
        return is_digit_(code) || ((code | ' ') >= 'a' && (code | ' ') <= 'z') || __glassc::is_one_of(code, "_/-+");
    }

    basic_streambuf<Char, Traits>* source_;
    int decimals_;
    bool is_duration_;
};

} // namespace std::__glassc
