// Time zones, and times in them [time.zone].
#pragma once
#include <glassc/portable/chrono/output.h>
#include <glassc/portable/chrono/zone_rules.h>

namespace std {

namespace __glassc {
long read_link(const char* path, char* target, size_t room) noexcept __asm__("readlink");
}

namespace chrono {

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
    template <class Duration> using Fine = common_type_t<Duration, seconds>;

public:
    string_view name() const noexcept { return name_; }

    template <class Duration> sys_info get_info(const sys_time<Duration>& time) const {
        return rules_.at(chrono::floor<seconds>(time));
    }
    template <class Duration> local_info get_info(const local_time<Duration>& time) const {
        sys_seconds clock(chrono::floor<seconds>(time.time_since_epoch()));
        sys_info first = rules_.at(clock - days(2));
        while (clock - first.offset >= first.end) {
            sys_info next = rules_.at(first.end);
            if (next.begin == first.begin) break;
            if (clock - next.offset < next.begin) return {local_info::nonexistent, first, next};
            first = next;
        }
        sys_info second = rules_.at(first.end);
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
    friend const time_zone* locate_zone(string_view);

    explicit time_zone(string name) : name_(std::move(name)), rules_(__glassc::zone_file(name_)) {}

    string name_;
    __glassc::zone_rules rules_;
    const time_zone* next_ = nullptr;
};

// Zones are read when first asked for, and kept for good in a list that threads add to without a lock.
inline const time_zone* locate_zone(string_view asked) {
    static const time_zone* known;
    // The database's text has a line `L TARGET NAME` for each other name of a zone.
    static const string database = __glassc::zone_file("tzdata.zi");
    string name(asked), line_end = string(" ").append(name).append("\n");
    for (size_t at = database.find(line_end); at != string::npos; at = database.find(line_end, at + 1))
        if (size_t line = database.rfind('\n', at) + 1; database.compare(line, 2, "L ") == 0 && at > line + 2) {
            name = database.substr(line + 2, at - line - 2);
            break;
        }
    for (const time_zone* first = __atomic_load_n(&known, __ATOMIC_ACQUIRE);;) {
        for (const time_zone* zone = first; zone; zone = zone->next_)
            if (zone->name_ == name) return zone;
        time_zone* zone = name.find('.') == string::npos ? new time_zone(name) : nullptr;
        if (!zone || zone->rules_.empty()) {
            delete zone;
            throw runtime_error(string("std::chrono::tzdb: cannot locate zone: ").append(asked));
        }
        zone->next_ = first;
        if (__atomic_compare_exchange_n(&known, &first, zone, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE)) return zone;
        delete zone;
    }
}

inline const time_zone* current_zone() {
    char target[256];
    long size = __glassc::read_link("/etc/localtime", target, sizeof target);
    string_view path(target, size < 0 ? 0 : size), folder = "zoneinfo/";
    if (size_t at = path.rfind(folder); at != path.npos) return chrono::locate_zone(path.substr(at + folder.size()));
    FILE* file = std::fopen("/etc/timezone", "r");
    bool is_named = file && std::fscanf(file, "%255s", target) == 1;
    if (file) std::fclose(file);
    return chrono::locate_zone(is_named ? target : "UTC");
}

template <class Zone> struct zoned_traits {};
template <> struct zoned_traits<const time_zone*> {
    static const time_zone* default_zone() { return chrono::locate_zone("UTC"); }
    static const time_zone* locate_zone(string_view name) { return chrono::locate_zone(name); }
};

template <class Duration, class Zone = const time_zone*> class zoned_time {
public:
    using duration = common_type_t<Duration, seconds>;

    zoned_time(const sys_time<Duration>& time = {}) : zone_(zoned_traits<Zone>::default_zone()), time_(time) {}
    explicit zoned_time(Zone zone) : zone_(std::move(zone)) {}
    explicit zoned_time(string_view name) : zone_(zoned_traits<Zone>::locate_zone(name)) {}
    template <class Other> requires is_convertible_v<sys_time<Other>, sys_time<Duration>>
    zoned_time(const zoned_time<Other, Zone>& other) : zone_(other.get_time_zone()), time_(other.get_sys_time()) {}

    zoned_time(Zone zone, const sys_time<Duration>& time) : zone_(std::move(zone)), time_(time) {}
    zoned_time(Zone zone, const local_time<Duration>& time) : zone_(std::move(zone)), time_(zone_->to_sys(time)) {}
    zoned_time(Zone zone, const local_time<Duration>& time, choose choice)
        : zone_(std::move(zone)), time_(zone_->to_sys(time, choice)) {}
    template <class Other, class OtherZone>
    zoned_time(Zone zone, const zoned_time<Other, OtherZone>& other, choose = choose::earliest)
        : zone_(std::move(zone)), time_(other.get_sys_time()) {}
    template <class Time, class... Choice>
    zoned_time(string_view name, const Time& time, Choice... choice)
        : zoned_time(zoned_traits<Zone>::locate_zone(name), time, choice...) {}

    zoned_time& operator=(const sys_time<Duration>& time) { return time_ = time, *this; }
    zoned_time& operator=(const local_time<Duration>& time) { return time_ = zone_->to_sys(time), *this; }

    operator sys_time<duration>() const { return time_; }
    explicit operator local_time<duration>() const { return get_local_time(); }
    Zone get_time_zone() const { return zone_; }
    local_time<duration> get_local_time() const { return zone_->to_local(time_); }
    sys_time<duration> get_sys_time() const { return time_; }
    sys_info get_info() const { return zone_->get_info(time_); }

    template <class Other> bool operator==(const zoned_time<Other, Zone>& other) const {
        return zone_ == other.get_time_zone() && time_ == other.get_sys_time();
    }

private:
    Zone zone_;
    sys_time<duration> time_;
};

using zoned_seconds = zoned_time<seconds>;

} // namespace chrono

namespace __glassc {

template <class Named>
using zone_pointer = conditional_t<is_convertible_v<Named, string_view>, const chrono::time_zone*, Named>;

template <class Duration, class Zone>
inline constexpr unsigned parts_of<chrono::zoned_time<Duration, Zone>> = has_date | has_time | has_zone;

template <class Duration, class Zone> void gather(time_fields& time, const chrono::zoned_time<Duration, Zone>& value) {
    chrono::sys_info info = value.get_info();
    __glassc::gather(time, value.get_local_time());
    time.zone = info.abbrev, time.offset = info.offset.count();
}

} // namespace __glassc

namespace chrono {

zoned_time() -> zoned_time<seconds>;
template <class Duration> zoned_time(sys_time<Duration>) -> zoned_time<common_type_t<Duration, seconds>>;
template <class Named> zoned_time(Named) -> zoned_time<seconds, __glassc::zone_pointer<Named>>;
template <class Duration, class Zone> zoned_time(zoned_time<Duration, Zone>) -> zoned_time<Duration, Zone>;
template <class Named, class Duration>
zoned_time(Named, sys_time<Duration>) -> zoned_time<common_type_t<Duration, seconds>, __glassc::zone_pointer<Named>>;
template <class Named, class Duration>
zoned_time(Named, local_time<Duration>, choose = choose::earliest)
    -> zoned_time<common_type_t<Duration, seconds>, __glassc::zone_pointer<Named>>;
template <class Named, class Duration, class Zone>
zoned_time(Named, zoned_time<Duration, Zone>, choose = choose::earliest)
    -> zoned_time<common_type_t<Duration, seconds>, __glassc::zone_pointer<Named>>;

} // namespace chrono

} // namespace std
