// flags: -std=c++23
// A string with only `{}` fields is written by other code than the rest. Both must give the same text.
#include <cfloat>
#include <climits>
#include <iostream>
#include <iterator>
#include <print>
#include <string>

template <class T> void show(const T& value) {
    std::string plain = std::format("{}", value);
    std::println("{} {}", plain, plain == std::format("{0}", value));
}

constexpr std::format_string<int> kept = "kept {}\n";
constexpr std::format_string<int> padded = "padded {:3}\n";

int main() {
    show(0), show(LLONG_MIN), show(ULLONG_MAX), show(static_cast<signed char>(-128)), show('x');
    show(true), show(false), show(0.1f), show(-DBL_MIN), show(-LDBL_MAX), show(1e300 * 1e300);
    show(""), show(std::string("a\0b", 3).substr(2)), show(std::string_view("view", 2));
    char room[8] = "ab";
    std::println("{}{}|{{}}", room, +room);
    std::println("{}{}", room, +room);
    std::print(kept, 1);
    std::print(padded, 2);
    std::println(std::cout, "{} to a stream", 3);
    std::format_to(std::ostream_iterator<char>(std::cout), "{} of {}\n", std::format_to_n(room, 2, "{}", 1234).size,
                   std::formatted_size("{}{}", 10, 2.5));
}
