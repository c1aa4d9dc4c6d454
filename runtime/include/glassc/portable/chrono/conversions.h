// The conversion specifiers of dates and times [time.format].
#pragma once

namespace std::__glassc {

enum time_parts : unsigned {
    has_year = 1,
    has_month = 2,
    has_day = 4,
    has_weekday = 8,
    has_date = 15,
    has_time = 16,
    has_zone = 32,
    has_count = 64
};

// Whatever is known of a value of any of the chrono types.
struct time_fields {
    chrono::year year{};
    chrono::month month{};
    chrono::day day{};
    chrono::weekday weekday{};
    bool is_negative = false, is_leap_second = false;
    unsigned long long seconds = 0;
    string fraction, count, unit, zone = "UTC";
    long offset = 0;
};

// The parts that a specifier shows, or all bits if there is no such specifier.
template <class Char> constexpr unsigned parts_shown_by(Char modifier, Char letter) {
    if (modifier && !__glassc::is_one_of(letter, modifier == 'E' ? "cCxXyYz" : "deHImMSuUVwWyz")) return ~0u;
    const char* letters[] = {"CyY", "bBhm", "de", "aAuw", "DFgGUVWx", "HIMprRSTX", "zZ", "qQ", "c", "jnt%"};
    unsigned parts[] = {has_year, has_month, has_day,   has_weekday,         has_date,
                        has_time, has_zone,  has_count, has_date | has_time, 0};
    for (int index = 0; index < 10; ++index)
        if (__glassc::is_one_of(letter, letters[index])) return parts[index];
    return ~0u;
}

inline string padded_number(long long number, size_t width, char fill = '0') {
    char digits[24];
    size_t size = __builtin_snprintf(digits, sizeof digits, "%lld", number < 0 ? -number : number);
    return string(number < 0, '-').append(size < width ? width - size : 0, fill).append(digits);
}

inline string_view month_name(chrono::month month) {
    static constexpr const char* names[] = {"January", "February", "March",     "April",   "May",      "June",
                                            "July",    "August",   "September", "October", "November", "December"};
    if (!month.ok()) invalid_format("invalid month");
    return names[unsigned(month) - 1];
}

inline string_view weekday_name(chrono::weekday weekday) {
    static constexpr const char* names[] = {"Sunday",   "Monday", "Tuesday", "Wednesday",
                                            "Thursday", "Friday", "Saturday"};
    if (!weekday.ok()) invalid_format("invalid weekday");
    return names[weekday.c_encoding()];
}

inline chrono::sys_days date_of(const time_fields& time) { return time.year / time.month / time.day; }
inline int days_into_year(chrono::sys_days date) {
    return (date - chrono::sys_days(chrono::year_month_day(date).year() / 1 / 1)).count();
}

inline string convert_all(const time_fields& time, const char* pattern);

// One specifier, in the "C" locale.
inline string convert(const time_fields& time, char letter, bool is_modified = false) {
    int year = int(time.year), weekday = time.weekday.c_encoding();
    unsigned long long hours = time.seconds / 3600;
    // An ISO week belongs to the year of its Thursday.
    auto thursday = [&] { return date_of(time) + chrono::days(3 - (weekday + 6) % 7); };
    auto iso_year = [&] { return int(chrono::year_month_day(thursday()).year()); };
    switch (letter) {
    case 'a': return string(weekday_name(time.weekday).substr(0, 3));
    case 'A': return string(weekday_name(time.weekday));
    case 'b':
    case 'h': return string(month_name(time.month).substr(0, 3));
    case 'B': return string(month_name(time.month));
    case 'c': return convert_all(time, "a b e H:M:s Y");
    case 'C': return padded_number((year < 0 ? year - 99 : year) / 100, 2);
    case 'd': return padded_number(unsigned(time.day), 2);
    case 'D':
    case 'x': return convert_all(time, "m/d/y");
    case 'e': return padded_number(unsigned(time.day), 2, ' ');
    case 'F': return convert_all(time, "Y-m-d");
    case 'g': return padded_number(__builtin_abs(iso_year()) % 100, 2);
    case 'G': return padded_number(iso_year(), 4);
    case 'H': return padded_number(hours, 2);
    case 'I': return padded_number((hours + 11) % 12 + 1, 2);
    case 'j':
        return time.count.empty() ? padded_number(days_into_year(date_of(time)) + 1, 3) : padded_number(hours / 24, 1);
    case 'm': return padded_number(unsigned(time.month), 2);
    case 'M': return padded_number(time.seconds / 60 % 60, 2);
    case 'n': return "\n";
    case 'p': return hours % 24 < 12 ? "AM" : "PM";
    case 'q': return time.unit;
    case 'Q': return time.count;
    case 'r': return convert_all(time, "I:M:s p");
    case 'R': return convert_all(time, "H:M");
    case 's': return padded_number(time.seconds % 60 + time.is_leap_second, 2);
    case 'S': return convert(time, 's').append(time.fraction);
    case 't': return "\t";
    case 'T': return convert_all(time, "H:M:S");
    case 'u': return padded_number(time.weekday.iso_encoding(), 1);
    case 'U': return padded_number((days_into_year(date_of(time)) + 7 - weekday) / 7, 2);
    case 'V': return padded_number(days_into_year(thursday()) / 7 + 1, 2);
    case 'w': return padded_number(weekday, 1);
    case 'W': return padded_number((days_into_year(date_of(time)) + 7 - (weekday + 6) % 7) / 7, 2);
    case 'X': return convert_all(time, "H:M:s");
    case 'y': return padded_number(__builtin_abs(year) % 100, 2);
    case 'Y': return padded_number(year, 4);
    case 'z': {
        long minutes = __builtin_labs(time.offset) / 60;
        return string(time.offset < 0 ? "-" : "+")
            .append(padded_number(minutes / 60, 2))
            .append(is_modified, ':')
            .append(padded_number(minutes % 60, 2));
    }
    case 'Z': return time.zone;
    default: return string(1, letter);
    }
}

// Every letter of the pattern is a specifier.
inline string convert_all(const time_fields& time, const char* pattern) {
    string text;
    while (*pattern) text.append(convert(time, *pattern++));
    return text;
}

template <class Char>
basic_string<Char> convert_in(const locale& place, const time_fields& time, char letter, char modifier) {
    tm parts{};
    parts.tm_year = int(time.year) - 1900, parts.tm_mon = unsigned(time.month) - 1, parts.tm_mday = unsigned(time.day);
    parts.tm_wday = time.weekday.c_encoding(), parts.tm_zone = time.zone.c_str();
    parts.tm_hour = time.seconds / 3600 % 24, parts.tm_min = time.seconds / 60 % 60, parts.tm_sec = time.seconds % 60;
    basic_ostringstream<Char> stream;
    stream.imbue(place);
    use_facet<time_put<Char>>(place).put(stream, stream, ' ', &parts, letter, modifier);
    return stream.str();
}

// Of the narrow texts, only a duration's unit can hold more than ASCII.
template <class Char> void append_narrow(basic_string<Char>& text, const string& narrow) {
    if constexpr (is_same_v<Char, char>) text.append(narrow);
    else
        for (const char *at = narrow.data(), *end = at + narrow.size(); at != end;)
            text.push_back(__glassc::decode(at, end));
}

// `place` is null for the "C" locale.
template <class Char>
void append_time(basic_string<Char>& text, basic_string_view<Char> pattern, const time_fields& time,
                 const locale* place) {
    bool needs_sign = time.is_negative;
    for (size_t index = 0; index < pattern.size(); ++index) {
        if (pattern[index] != '%') {
            text.push_back(pattern[index]);
            continue;
        }
        char modifier = __glassc::is_one_of(pattern[++index], "EO") ? pattern[index++] : 0, letter = pattern[index];
        if (needs_sign && !__glassc::is_one_of(letter, "ntq%")) text.push_back('-'), needs_sign = false;
        string plain = convert(time, letter, modifier);
        if (place && letter != 'z' && (modifier || __glassc::is_one_of(letter, "aAbBchprxX")))
            text.append(__glassc::convert_in<Char>(*place, time, letter, modifier));
        else __glassc::append_narrow(text, plain);
        if (place && !modifier && !time.fraction.empty() && (letter == 'S' || letter == 'T'))
            text[text.size() - time.fraction.size()] = use_facet<numpunct<Char>>(*place).decimal_point();
    }
}

} // namespace std::__glassc
