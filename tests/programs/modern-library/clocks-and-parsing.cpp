// flags: -std=c++20
#include <chrono>
#include <iostream>
#include <sstream>

using namespace std::chrono;

template <class T> void read(const char* text, const char* pattern) {
    std::istringstream in(text);
    T value{};
    if (in >> parse(pattern, value)) std::cout << value << (in.peek() == EOF ? "\n" : " and more\n");
    else std::cout << "not " << pattern << ": " << text << '\n';
}

void parsing() {
    read<sys_seconds>("2023-03-14 15:09:26", "%F %T");
    read<sys_seconds>("2023-03-14T15:09:26-04:30", "%FT%T%Ez");
    read<local_seconds>("2023-03-14 15:09 +0200", "%F %R %z");
    read<sys_time<milliseconds>>("03/14/23   3:09:26.125 pm", "%D %I:%M:%S %p");
    read<sys_seconds>("2023-03-14 15:09:26.5", "%F %T");
    read<sys_seconds>("15:09:26", "%T");
    read<sys_seconds>("2023-03-14 24:00:00", "%F %T");
    read<sys_days>("20230314", "%4Y%2m%2d");
    read<utc_seconds>("2016-12-31 23:59:59", "%F %T");
    read<tai_seconds>("2000-01-01 00:00:32", "%F %T");
    read<year_month_day>("Tue, 14 MARCH 2023", "%a, %d %b %Y");
    read<year_month_day>("14 Marc 2023", "%d %b %Y");
    read<year_month_day>("2023-02-29", "%F");
    read<year_month_day>("2024 60", "%Y %j");
    read<year_month_day>("2020-W53-5", "%G-W%V-%u");
    read<year_month_day>("2023 11 2", "%Y %U %w");
    read<year_month>("7/99", "%m/%y");
    read<month_day>("Jun 31", "%b %d");
    read<month>("may", "%B");
    read<weekday>("Saturday", "%A");
    read<year>("1984%", "%Y%%");
    read<day>("x", "%d");
    read<minutes>("01:30", "%R");
    read<milliseconds>("00:01:02.250", "%T");
    read<duration<double>>("12.5", "%S");

    std::istringstream in("2021-07-01 08:00 CEST +0200");
    sys_seconds time;
    std::string zone;
    minutes offset;
    in >> parse(std::string("%F %R %Z %z"), time, zone, offset);
    std::cout << time << ' ' << zone << ' ' << offset << '\n';
}

void clocks() {
    sys_seconds new_year = sys_days(2017y / 1 / 1);
    for (auto time = clock_cast<utc_clock>(new_year) - 1500ms; time < clock_cast<utc_clock>(new_year + 1s); time += 1s) {
        leap_second_info info = get_leap_second_info(time);
        std::cout << time << ' ' << info.is_leap_second << ' ' << info.elapsed << '\n';
    }
    std::cout << utc_clock::to_sys(clock_cast<utc_clock>(new_year) - 500ms) << '\n';
    auto atomic = clock_cast<tai_clock>(new_year);
    auto satellite = clock_cast<gps_clock>(atomic);
    std::cout << std::format("{:%F %T %Z} {:%F %T %Z}\n", atomic, satellite);
    std::cout << atomic.time_since_epoch() << ' ' << satellite.time_since_epoch() << '\n';
    std::cout << clock_cast<system_clock>(clock_cast<file_clock>(satellite)) << '\n';
    std::cout << clock_cast<gps_clock>(clock_cast<file_clock>(new_year)) << ' ' << is_clock_v<utc_clock> << '\n';
}

int main() {
    parsing();
    clocks();
}
