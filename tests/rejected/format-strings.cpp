// flags: -std=c++23
#include <algorithm>
#include <print>
#include <ranges>

int main() {
    int cells[] = {1, 2};
    std::println("{} and {}", 1); // error
    std::println("{:d}", "text"); // error
    std::println("{:{}}", 1, 2.5); // error
    std::println("{0} {}", 1); // error
    std::ranges::max(std::views::enumerate(cells)); // error
}
