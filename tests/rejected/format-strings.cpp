// flags: -std=c++23
#include <print>

struct Point {};

int main() {
    std::println("{} and {}", 1); // error
    std::println("{:d}", "text"); // error
    std::println("{:{}}", 1, 2.5); // error
    std::println("{0} {}", 1); // error
    std::println("\tcaf\u00e9 {} } closed", 1); // error
    std::println("{}", Point()); // error
}
