// Arithmetic on durations and points in time.
#include <chrono>
#include <iostream>
using namespace std::chrono;

int main() {
    constexpr auto lesson = 1h + 30min + 250ms;
    static_assert(lesson > 90min && std::is_same_v<decltype(lesson), const milliseconds>);
    static_assert(!std::is_convertible_v<milliseconds, seconds> && std::is_convertible_v<hours, seconds>);
    duration<double, std::ratio<60>> exact = lesson;
    std::cout << lesson.count() << ' ' << exact.count() << ' ' << duration_cast<hours>(lesson).count() << '\n';
    std::cout << lesson / 7min << ' ' << (lesson % 1s).count() << ' ' << (2.5 * 3s).count() << ' ' << (1.5s / 2).count() << '\n';
    std::cout << floor<seconds>(-1500ms).count() << ceil<seconds>(1001ms).count() << round<seconds>(2500ms).count() << '\n';

    system_clock::time_point noon = system_clock::from_time_t(43200);
    noon += 90s;
    std::cout << system_clock::to_time_t(noon - 1min) << ' ' << time_point_cast<minutes>(noon).time_since_epoch().count() << '\n';
    auto start = steady_clock::now();
    std::cout << (steady_clock::now() - start >= 0ns) << (system_clock::now() > noon) << '\n';
}
