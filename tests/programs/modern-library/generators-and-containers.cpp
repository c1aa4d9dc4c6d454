// flags: -std=c++23
// not g++: libstdc++ 12 lacks them; the output is GCC 16's
#include <expected>
#include <flat_map>
#include <flat_set>
#include <generator>
#include <mdspan>
#include <memory>
#include <print>
#include <stdexcept>
#include <string>
#include <vector>

std::generator<int> countdown(int from) {
    if (from == 0) throw std::runtime_error("zero");
    co_yield from;
    try {
        co_yield std::ranges::elements_of(countdown(from - 1));
    } catch (const std::exception& error) {
        std::print("{} ", error.what());
    }
    std::vector<long> echo{-from};
    co_yield std::ranges::elements_of(echo | std::views::transform([](long n) { return int(n); }));
}

std::expected<int, std::string> half(int number) {
    if (number % 2) return std::unexpected(std::format("{} is odd", number));
    return number / 2;
}

int main() {
    std::println("{}", countdown(3) | std::ranges::to<std::vector>());
    for (auto [index, value] : countdown(9) | std::views::take(2) | std::views::enumerate) std::println("{} {}", index, value);

    for (int number : {8, 6}) {
        auto quarter = half(number).and_then(half).transform([](int n) { return std::make_unique<int>(n); });
        std::println("{} {}", quarter ? **quarter : -1, quarter.error_or("fine"));
        std::expected<void, size_t> done = half(number).and_then(half).transform([](int) {}).transform_error(&std::string::size);
        std::println("{} {}", done.has_value(), done == std::unexpected(8u));
    }
    auto left = half(1), right = half(4);
    swap(left, right);
    std::println("{} {} {}", left == 2, right.or_else([](auto&&) { return half(0); }).value(), right.value_or(7));
    try {
        (left = right).value();
    } catch (const std::bad_expected_access<std::string>& error) {
        std::println("{}: {}", error.what(), error.error());
    }
    static_assert(sizeof(std::expected<void, int>) == 8 && std::is_trivially_copy_constructible_v<std::expected<int, char>>);
    static_assert(!std::is_copy_constructible_v<std::expected<std::unique_ptr<int>, int>>);

    std::flat_map<std::string, int> stock{{"pear", 2}, {"fig", 5}, {"plum", 1}};
    stock["apple"] += 4;
    stock.insert({"kiwi", 9});
    stock.insert_or_assign("fig", 6);
    for (auto [name, count] : stock) count *= 10;
    std::println("{} {} {} {}", stock, stock.keys(), stock.at("fig"), stock.rbegin()->first);
    auto before = stock;
    stock.erase(stock.find("pear"));
    std::erase_if(stock, [](auto entry) { return entry.second < 20; });
    std::println("{} {} {}", stock | std::views::values, stock.contains("plum"), stock < before);
    std::flat_multiset digits{3, 1, 3, 2};
    std::flat_set<int, std::greater<>> unique(digits.begin(), digits.end());
    std::println("{} {} {} {}", digits, digits.count(3), unique, *unique.lower_bound(2.5));

    int cells[12]{};
    std::mdspan grid(cells, 3, 4);
    for (size_t row = 0; row < grid.extent(0); ++row)
        for (size_t column = 0; column < grid.extent(1); ++column) grid[row, column] = 10 * row + column;
    std::mdspan<const int, std::extents<int, 4, 3>, std::layout_left> turned(cells);
    std::mdspan corners(cells, std::layout_stride::mapping(std::extents(2, 2), std::array{8, 3}));
    std::println("{} {} {} {} {}", turned[3, 1], corners[std::array{1, 1}], corners.is_exhaustive(), grid.size(), sizeof turned);
}
