// flags: -std=c++20
#include <charconv>
#include <chrono>
#include <iostream>
#include <string_view>

using namespace std::chrono;

template <class T> void read(std::string_view text, int base = 10) {
    T value = 7;
    auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
    char written[8];
    auto [stop, failure] = std::to_chars(written, written + sizeof written, value, base);
    std::cout << end - text.data() << ' ' << int(error) << ' ' << (failure == std::errc() ? std::string_view(written, stop) : "long") << '\n';
}

int main() {
    unsigned long digest = 0;
    for (sys_days date = -801y / January / 1; date < 2401y / 1 / 1; date += days(37)) {
        year_month_day plain = date;
        year_month_weekday nth = date;
        if (sys_days(plain) != date || sys_days(nth) != date || !nth.ok()) std::cout << "wrong " << plain << '\n';
        digest = digest * 31 + int(plain.year()) * 512 + unsigned(plain.month()) * 32 + unsigned(plain.day()) + nth.weekday().c_encoding();
    }
    std::cout << digest << '\n';
    constexpr auto leap = February / last / 2024;
    std::cout << leap.day() << ' ' << leap + years(1) << ' ' << year_month_day(leap) - months(14) << ' ' << (31d / April / 2023).ok() << '\n';
    std::cout << year_month_day(2024y / November / Thursday[4]) << ' ' << year_month_day(Monday[last] / 5 / 2025y) << ' '
              << (2025y / 2 / Friday[5]).ok() << ' ' << Sunday - Tuesday << ' ' << January - months(3) << ' ' << 2020y / 3 - 2018y / 5 << '\n';
    std::cout << hh_mm_ss(-4'000'123ms) << ' ' << make12(0h) << ' ' << make24(12h, true) << ' ' << 1.5min << ' ' << (1h <=> 60min == 0) << '\n';
    std::cout << file_clock::to_sys(file_time<seconds>()) << ' ' << is_clock_v<steady_clock> << is_clock_v<local_t> << '\n';

    read<int>("-123x"), read<unsigned>("-1"), read<signed char>("-128"), read<signed char>("128 "), read<long>("Zz", 36), read<int>("999999999");
}
