// flags: -std=c++23
// not g++: libstdc++ 12 lacks them; the output is GCC 16's
#include <chrono>
#include <iostream>
#include <print>
#include <queue>
#include <stack>
#include <thread>
#include <vector>

using namespace std::chrono;

// Tries each pattern on each value at run time, so that refusals are compared too.
void table(std::initializer_list<std::string_view> patterns, auto... values) {
    for (std::string_view pattern : patterns) {
        auto attempt = [&](auto& value) {
            try {
                std::print("[{}]", std::vformat(pattern, std::make_format_args(value)));
            } catch (const std::format_error&) {
                std::print("!");
            }
        };
        std::print("{} ", pattern);
        (attempt(values), ...);
        std::println();
    }
}

struct Grouped : std::numpunct<char> {
    char do_thousands_sep() const override { return '.'; }
    char do_decimal_point() const override { return ','; }
    std::string do_grouping() const override { return "\3\2"; }
    std::string do_truename() const override { return "yes"; }
};

int main() {
    table({"{}", "{:5}", "{:*^7}", "{:+#010x}", "{:#o}", "{:#B}", "{: d}", "{:s}", "{:?}", "{:.2}", "{:05}", "{:#P}", "{:P}",
           "{", "}", "{0}{}", "{1}", "{00}", "{:{}}", "{{{0}}}", "{:00}", "{:é>4}"},
          0, -65, 97ull, __int128(1) << 100, true, 'x', '\n', "text", (void*)0xbeef);
    table({"{:3c}"}, 97, 300, 'x');
    table({"{}", "{:#}", "{:.0}", "{:#.3}", "{:#g}", "{:#.0e}", "{:G}", "{:+012.2f}", "{:<012}", "{:#a}", "{:.1A}", "{:.30f}", "{:d}"},
          0.0, -1.5f, 1e-5, 123456789.0, 1e22, 0.001L, 1 / 0.0);
    table({"{:*<8}", "{:.3}", "{:?}", "{:*>12.5?}"}, "日本語", "e\u0301a", "\u0301\t\"'\\", "\xff\xe2\x82x\u00a0", "🇫🇷👨‍👩‍👧");
    std::stack<int> pile({1, 2});
    std::queue<char> line({'a', 'b'});
    table({"{}", "{:n}", "{::}", "{:*>14}", "{::>3}", "{:m}", "{:s}", "{:?s}"}, std::vector{true, false}, pile, line,
          std::vector{std::pair{1, "a"}}, std::pair{'k', 2.5}, std::tuple{});

    table({"{}", "{:40}", "{:x}"}, std::thread::id());

    std::locale grouped(std::locale::classic(), new Grouped);
    std::println(std::cout, "{}", std::format(grouped, "{0:L} {0} {1:015.2Lf} {2:L} {0:#Lx}", 123456789, -98765.432, true));
    std::wstring wide = std::format(L"{:*^7}{:+}{}{:.1f}", L"wide", 5, 'c', 0.25);
    std::println("{}", std::string(wide.begin(), wide.end()));

    table({"{}", "{:>12}", "{:%T}", "{:%R %p %I}", "{:%j %Q%q}", "{:%S}", "{:.2}", "{:.1%S}", "{:%F}"}, 90min, -3725500ms, 17us,
          duration<double>(1.23456789), duration<double, std::milli>(1234.5), days(3), duration<int, std::ratio<1, 3>>(4));
    sys_days date = 2021y / January / 3;
    table({"{}", "{:%c}", "{:%x %X %r}", "{:%C %y %g %G %U %V %W %j}", "{:%a %A %u %w}", "{:%b %B %m}", "{:%d %e}", "{:%z %Ez %Z}", "{:%K}", "{:F}"},
          date, date + 13h + 5ms, local_days(1969y / 12 / 31) + 1s, year_month_day(date), 2024y / February / last, May / 5);
    table({"{}"}, day(32), month(13), year(-5), weekday(9), Monday[6], Friday[last], May / Monday[2], 2020y / May, 2023y / 2 / 29,
          2020y / May / Monday[last], hh_mm_ss(-61500ms));
    std::cout << date << ' ' << date + 1h << ' ' << Tuesday << ' ' << June / last << '\n';
}
