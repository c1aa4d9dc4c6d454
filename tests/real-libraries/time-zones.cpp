// flags: -std=c++20
// not g++: libstdc++ 12 lacks them; the output is GCC 16's
#include <chrono>
#include <iostream>

using namespace std::chrono;

int main() {
    for (const char* name : {"UTC", "Europe/Berlin", "America/St_Johns", "Australia/Sydney", "US/Pacific", "America/Sao_Paulo"})
        for (sys_days date : {sys_days(1995y / January / 5), sys_days(2018y / July / 1), sys_days(2018y / December / 25)}) {
            zoned_time time{name, date + 1500ms};
            sys_info info = time.get_info();
            std::cout << time.get_time_zone()->name() << ' ' << time << std::format(" {:%R %Ez} ", time) << info.save << '\n';
        }

    const time_zone* berlin = locate_zone("Europe/Berlin");
    sys_info summer = berlin->get_info(sys_days(2090y / July / 1));
    std::cout << summer.begin << ' ' << summer.end << ' ' << summer.abbrev << '\n';
    for (local_days date : {local_days(2016y / March / 27), local_days(2016y / October / 30)}) {
        try {
            zoned_time{berlin, date + 150min};
        } catch (const std::runtime_error& error) {
            std::cout << error.what() << '\n';
        }
        zoned_time late{berlin, date + 150min, choose::latest};
        std::cout << late << ' ' << zoned_time{"Asia/Tokyo", late} << ' ' << berlin->to_sys(date + 150min, choose::earliest) << '\n';
    }
    const tzdb& database = get_tzdb();
    for (const time_zone& zone : database.zones)
        if (&zone == berlin) std::cout << "listed: " << zone.name() << '\n';
    for (const time_zone_link& link : database.links)
        if (link.name() == "US/Pacific") std::cout << link.target() << '\n';
    std::cout << database.leap_seconds.front().date() << ' ' << (database.leap_seconds[1] < sys_days(1980y / 1 / 1)) << '\n';
    try {
        locate_zone("Atlantis");
    } catch (const std::runtime_error& error) {
        std::cout << error.what() << '\n';
    }
    std::cout << (current_zone() == locate_zone(current_zone()->name())) << '\n';
}
