// A point in time, with the zone in which it is told [time.zone.zonedtime].
#pragma once
#include <glassc/portable/chrono/zones.h>

namespace std {

namespace chrono {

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
