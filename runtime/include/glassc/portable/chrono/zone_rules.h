// Reads a time zone's offsets from the system's compiled files (RFC 8536), and from the POSIX rule that ends each.
#pragma once

namespace std {

namespace chrono {

struct sys_info {
    sys_seconds begin, end;
    seconds offset;
    minutes save;
    string abbrev;
};

} // namespace chrono

namespace __glassc {

inline string zone_file(string_view name) {
    string bytes;
    if (FILE* file = std::fopen(string("/usr/share/zoneinfo/").append(name).c_str(), "rb")) {
        char block[4096];
        while (size_t size = std::fread(block, 1, sizeof block, file)) bytes.append(block, size);
        std::fclose(file);
    }
    return bytes;
}

class zone_rules {
public:
    // It is empty if the bytes are no zone.
    explicit zone_rules(const string& bytes) {
        if (bytes.size() < 44 || bytes.compare(0, 4, "TZif") != 0 || bytes[4] < '2') return;
        auto number = [&](size_t at, int size) {
            long long value = static_cast<signed char>(bytes.at(at));
            while (--size) value = value * 256 + static_cast<unsigned char>(bytes.at(++at));
            return value;
        };
        auto block_end = [&](size_t header, int time_size) {
            auto count = [&](int index) { return number(header + 20 + 4 * index, 4); };
            return header + 44 + count(0) + count(1) + count(2) * (time_size + 4) + count(3) * (time_size + 1) +
                count(4) * 6 + count(5);
        };
        size_t header = block_end(0, 4), changes = number(header + 32, 4), times = header + 44;
        size_t types = times + changes * 9, names = types + number(header + 36, 4) * 6;
        chrono::seconds standard{};
        for (size_t index = 0; index <= changes; ++index) {
            size_t type =
                types + (index ? 6 * static_cast<unsigned char>(bytes.at(times + changes * 8 + index - 1)) : 0);
            chrono::seconds offset(number(type, 4));
            if (!bytes.at(type + 4)) standard = offset;
            chrono::sys_seconds begin =
                index ? chrono::sys_seconds(chrono::seconds(number(times + 8 * (index - 1), 8))) : earliest_();
            add_(periods_, begin, offset, standard, &bytes.at(names + static_cast<unsigned char>(bytes.at(type + 5))));
        }
        rule_ = bytes.substr(block_end(header, 8) + 1);
    }

    bool empty() const { return periods_.empty(); }

    chrono::sys_info at(chrono::sys_seconds time) const {
        if (time < periods_.back().begin || rule_.find(',') == string::npos) return find_(periods_, time);
        vector<chrono::sys_info> near{periods_.back()};
        const char* at = rule_.c_str();
        string winter_name = name_(at);
        chrono::seconds winter = -time_(at);
        string summer_name = name_(at);
        chrono::seconds summer = *at == ',' ? winter + chrono::hours(1) : -time_(at);
        chrono::year year = chrono::year_month_day(chrono::floor<chrono::days>(time)).year();
        for (int step = -1; step <= 1; ++step) {
            const char* dates = at;
            chrono::sys_seconds start = change_(dates, year + chrono::years(step)) - winter;
            chrono::sys_seconds stop = change_(dates, year + chrono::years(step)) - summer;
            if (stop < start) add_(near, stop, winter, winter, winter_name);
            add_(near, start, summer, winter, summer_name);
            add_(near, stop, winter, winter, winter_name);
        }
        return find_(near, time);
    }

private:
    static chrono::sys_seconds earliest_() { return chrono::sys_days(chrono::year::min() / 1 / 1); }

    static void add_(vector<chrono::sys_info>& all, chrono::sys_seconds begin, chrono::seconds offset,
                     chrono::seconds standard, const string& name) {
        if (!all.empty()) {
            if (begin <= all.back().begin || (offset == all.back().offset && name == all.back().abbrev)) return;
            all.back().end = begin;
        }
        all.push_back({begin, chrono::sys_days(chrono::year::max() / 12 / 31), offset,
                       chrono::floor<chrono::minutes>(offset - standard), name});
    }

    static chrono::sys_info find_(const vector<chrono::sys_info>& all, chrono::sys_seconds time) {
        size_t index = all.size() - 1;
        while (index && time < all[index].begin) --index;
        return all[index];
    }

    static int count_(const char*& at) {
        int count = 0;
        while (*at >= '0' && *at <= '9') count = count * 10 + (*at++ - '0');
        return count;
    }

    // `CET` or `<+03>`
    static string name_(const char*& at) {
        bool is_quoted = *at == '<';
        const char* start = at += is_quoted;
        while (*at && (is_quoted ? *at != '>' : *at >= 'A')) ++at;
        string name(start, at);
        at += *at == '>';
        return name;
    }

    // `-3:30`
    static chrono::seconds time_(const char*& at) {
        int sign = *at == '-' ? -1 : 1;
        at += *at == '-' || *at == '+';
        int total = count_(at) * 3600;
        for (int unit = 60; *at == ':'; unit /= 60) total += count_(++at) * unit;
        return chrono::seconds(sign * total);
    }

    // `,M3.5.0/2` is two o'clock on the last Sunday of March. `,J60` and `,59` count days.
    static chrono::sys_seconds change_(const char*& at, chrono::year year) {
        chrono::sys_days date = year / 1 / 1;
        if (*++at == 'M') {
            chrono::month month(count_(++at));
            unsigned week = count_(++at);
            chrono::weekday weekday(count_(++at));
            date = week == 5 ? chrono::sys_days(year / month / weekday[chrono::last])
                             : chrono::sys_days(year / month / weekday[week]);
        } else if (*at == 'J') {
            int day = count_(++at);
            date += chrono::days(day - 1 + (day >= 60 && year.is_leap()));
        } else date += chrono::days(count_(at));
        return date + (*at == '/' ? time_(++at) : chrono::hours(2));
    }

    vector<chrono::sys_info> periods_;
    string rule_;
};

} // namespace __glassc

} // namespace std
