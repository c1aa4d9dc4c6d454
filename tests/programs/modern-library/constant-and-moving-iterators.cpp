// flags: -std=c++23
// lean only: libstdc++ 12's sort copies through a zip, and its cbegin is that of C++20
#include <algorithm>
#include <memory>
#include <print>
#include <ranges>
#include <span>
#include <vector>

int main() {
    std::vector<std::unique_ptr<int>> owners;
    std::vector ranks{2, 0, 1};
    for (int rank : ranks) owners.push_back(std::make_unique<int>(rank * 10));
    std::ranges::sort(std::views::zip(ranks, owners), {}, [](const auto& both) { return std::get<0>(both); });
    std::span all(ranks);
    static_assert(std::same_as<decltype(*std::ranges::cbegin(all)), const int&>);
    std::println("{} {} {}", *owners[2], std::ranges::shift_left(all, 1), all.cend() - all.begin());
}
