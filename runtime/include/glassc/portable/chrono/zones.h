// Time zones, and the system's database of them [time.zone].
#pragma once
#include <glassc/portable/chrono/time_scales.h>
#include <glassc/portable/chrono/zone_rules.h>

namespace std {

namespace __glassc {
long read_link(const char* path, char* target, size_t room) noexcept __asm__("readlink");
}

namespace chrono {

struct tzdb;

enum class choose { earliest, latest };

struct local_info {
    static constexpr int unique = 0, nonexistent = 1, ambiguous = 2;

    int result;
    sys_info first, second;
};

class nonexistent_local_time : public runtime_error {
public:
    template <class Duration>
    nonexistent_local_time(const local_time<Duration>& time, const local_info& info)
        : runtime_error(std::format("{} is in a gap between\n{} {} and\n{} {} which are both equivalent to\n{} UTC",
                                    time, info.first.end + info.first.offset, info.first.abbrev,
                                    info.second.begin + info.second.offset, info.second.abbrev, info.first.end)) {}
};

class ambiguous_local_time : public runtime_error {
public:
    template <class Duration>
    ambiguous_local_time(const local_time<Duration>& time, const local_info& info)
        : runtime_error(std::format("{0} is ambiguous.  It could be\n{0} {1} == {2} UTC or\n{0} {3} == {4} UTC", time,
                                    info.first.abbrev, time - info.first.offset, info.second.abbrev,
                                    time - info.second.offset)) {}
};

class time_zone {
    template <class Duration> using Fine = __glassc::at_least_seconds<Duration>;

public:
    time_zone(time_zone&& other) noexcept : name_(std::move(other.name_)), rules_(other.rules_) {
        other.rules_ = nullptr;
    }
    time_zone& operator=(time_zone&& other) noexcept {
        return name_.swap(other.name_), std::swap(rules_, other.rules_), *this;
    }
    ~time_zone() { delete rules_; }

    string_view name() const noexcept { return name_; }

    template <class Duration> sys_info get_info(const sys_time<Duration>& time) const {
        return read_rules_().at(chrono::floor<seconds>(time));
    }
    template <class Duration> local_info get_info(const local_time<Duration>& time) const {
        sys_seconds clock(chrono::floor<seconds>(time.time_since_epoch()));
        sys_info first = read_rules_().at(clock - days(2));
        while (clock - first.offset >= first.end) {
            sys_info next = read_rules_().at(first.end);
            if (next.begin == first.begin) break;
            if (clock - next.offset < next.begin) return {local_info::nonexistent, first, next};
            first = next;
        }
        sys_info second = read_rules_().at(first.end);
        if (second.begin != first.begin && clock - second.offset >= second.begin)
            return {local_info::ambiguous, first, second};
        return {local_info::unique, first, {}};
    }

    template <class Duration> sys_time<Fine<Duration>> to_sys(const local_time<Duration>& time) const {
        local_info info = get_info(time);
        if (info.result == local_info::nonexistent) throw nonexistent_local_time(time, info);
        if (info.result == local_info::ambiguous) throw ambiguous_local_time(time, info);
        return sys_time<Fine<Duration>>(time.time_since_epoch() - info.first.offset);
    }
    template <class Duration> sys_time<Fine<Duration>> to_sys(const local_time<Duration>& time, choose choice) const {
        local_info info = get_info(time);
        if (info.result == local_info::nonexistent) return info.first.end;
        bool takes_second = info.result == local_info::ambiguous && choice == choose::latest;
        return sys_time<Fine<Duration>>(time.time_since_epoch() - (takes_second ? info.second : info.first).offset);
    }
    template <class Duration> local_time<Fine<Duration>> to_local(const sys_time<Duration>& time) const {
        return local_time<Fine<Duration>>(time.time_since_epoch() + get_info(time).offset);
    }

    bool operator==(const time_zone& other) const noexcept { return name() == other.name(); }
    strong_ordering operator<=>(const time_zone& other) const noexcept { return name() <=> other.name(); }

private:
    friend const tzdb& get_tzdb();

    explicit time_zone(string_view name) : name_(name) {}

    // They are read when first asked for. Of threads that do so at once, one's are kept.
    const __glassc::zone_rules& read_rules_() const {
        const __glassc::zone_rules* known = __atomic_load_n(&rules_, __ATOMIC_ACQUIRE);
        if (known) return *known;
        __glassc::zone_rules read(__glassc::zone_file(name_));
        if (read.empty()) throw runtime_error(string("std::chrono::tzdb: cannot read zone: ").append(name_));
        const __glassc::zone_rules* own = new __glassc::zone_rules(std::move(read));
        if (__atomic_compare_exchange_n(&rules_, &known, own, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE)) return *own;
        delete own;
        return *known;
    }

    string name_;
    mutable const __glassc::zone_rules* rules_ = nullptr;
};

class time_zone_link {
public:
    time_zone_link(time_zone_link&&) = default;
    time_zone_link& operator=(time_zone_link&&) = default;

    string_view name() const noexcept { return name_; }
    string_view target() const noexcept { return target_; }

    bool operator==(const time_zone_link& other) const noexcept { return name() == other.name(); }
    strong_ordering operator<=>(const time_zone_link& other) const noexcept { return name() <=> other.name(); }

private:
    friend const tzdb& get_tzdb();

    time_zone_link(string_view name, string_view target) : name_(name), target_(target) {}

    string name_, target_;
};

class leap_second {
public:
    constexpr sys_seconds date() const noexcept { return date_; }
    constexpr seconds value() const noexcept { return seconds(1); }

    constexpr bool operator==(const leap_second&) const noexcept = default;
    constexpr strong_ordering operator<=>(const leap_second&) const noexcept = default;
    template <class Duration> constexpr bool operator==(const sys_time<Duration>& time) const { return date_ == time; }
    template <class Duration> constexpr auto operator<=>(const sys_time<Duration>& time) const {
        return date_ <=> time;
    }

private:
    friend const tzdb& get_tzdb();

    explicit leap_second(sys_seconds date) : date_(date) {}

    sys_seconds date_;
};

} // namespace chrono

namespace __glassc {

// The place of a name among zones or links that are sorted by theirs.
template <class Named> size_t place_of_name(const vector<Named>& all, string_view name) {
    size_t low = 0;
    for (size_t high = all.size(); low < high;)
        if (size_t middle = (low + high) / 2; all[middle].name() < name) low = middle + 1;
        else high = middle;
    return low;
}

template <class Named> const Named* find_named(const vector<Named>& all, string_view name) {
    size_t place = __glassc::place_of_name(all, name);
    return place < all.size() && all[place].name() == name ? &all[place] : nullptr;
}

template <class Named> void add_named(vector<Named>& all, Named added) {
    size_t place = __glassc::place_of_name(all, added.name());
    all.insert(all.begin() + place, std::move(added));
}

// Takes the text up to the next separator.
inline string_view take_until(string_view& text, char separator) {
    string_view taken = text.substr(0, text.find(separator));
    text.remove_prefix(taken.size() + (taken.size() < text.size()));
    return taken;
}

} // namespace __glassc

namespace chrono {

struct tzdb {
    string version;
    vector<time_zone> zones;
    vector<time_zone_link> links;
    vector<leap_second> leap_seconds;

    const time_zone* locate_zone(string_view name) const {
        const time_zone_link* link = __glassc::find_named(links, name);
        if (const time_zone* zone = __glassc::find_named(zones, link ? link->target() : name)) return zone;
        throw runtime_error(string("std::chrono::tzdb: cannot locate zone: ").append(name));
    }

    const time_zone* current_zone() const {
        char target[256];
        long size = __glassc::read_link("/etc/localtime", target, sizeof target);
        string_view path(target, size < 0 ? 0 : size), folder = "zoneinfo/";
        if (size_t at = path.rfind(folder); at != path.npos) return locate_zone(path.substr(at + folder.size()));
        FILE* file = std::fopen("/etc/timezone", "r");
        bool is_named = file && std::fscanf(file, "%255s", target) == 1;
        if (file) std::fclose(file);
        return locate_zone(is_named ? target : "UTC");
    }
};

// The database's text has the lines `# version VERSION`, `Z ZONE ...` and `L ZONE OTHER-NAME`. It is never destroyed,
// so that a destructor at the program's end can still tell the time.
inline const tzdb& get_tzdb() {
    static const tzdb* database = [] {
        string text = __glassc::zone_file("tzdata.zi");
        if (text.empty()) throw runtime_error("std::chrono::tzdb: cannot read /usr/share/zoneinfo/tzdata.zi");
        tzdb* read = new tzdb;
        for (string_view rest = text; !rest.empty();) {
            string_view line = __glassc::take_until(rest, '\n'), kind = __glassc::take_until(line, ' ');
            string_view first = __glassc::take_until(line, ' ');
            if (kind == "Z") __glassc::add_named(read->zones, time_zone(first));
            else if (kind == "L") __glassc::add_named(read->links, time_zone_link(line, first));
            else if (kind == "#" && first == "version") read->version = line;
        }
        for (int month : __glassc::months_after_leaps)
            read->leap_seconds.push_back(leap_second(__glassc::start_of_month(month)));
        return read;
    }();
    return *database;
}

inline const time_zone* locate_zone(string_view name) { return get_tzdb().locate_zone(name); }
inline const time_zone* current_zone() { return get_tzdb().current_zone(); }

} // namespace chrono

} // namespace std
