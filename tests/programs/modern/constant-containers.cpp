// flags: -std=c++20
// not g++: g++ 12 lacks P2564 and P2280; the output is that of GCC 16
// The library's containers in constant expressions, and the place of a call.
#include <algorithm>
#include <array>
#include <bit>
#include <cstdio>
#include <optional>
#include <source_location>
#include <string>
#include <variant>
#include <vector>

constexpr int median(int count) {
    std::vector<int> values;
    for (int i = 0; i < count; ++i)
        values.push_back(i * 37 % 101);
    values.insert(values.begin() + 1, 50);
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

constexpr std::size_t joined_length() {
    std::vector<std::string> words{"a", "rather longer than a short string is", "b"};
    std::string all;
    for (const auto &word : words)
        all += word + ' ';
    return all.substr(all.find("than")).size();
}

constexpr int alternatives() {
    std::optional<std::string> maybe;
    maybe.emplace(20, 'x');
    std::variant<int, std::string, std::string> either = 1, other;
    either.emplace<2>(*maybe).resize(3), maybe.reset();
    other.swap(either), either = other;
    return std::get<2>(either).size() + 17;
}

// What a 'consteval' function allocates may live as long as the constant around its call.
consteval std::vector<int> digits() { return {1, 2, 3}; }
consteval int last(const std::vector<int> &values, int (*adjust)(int)) { return adjust(values.back()); }
consteval int negated(int value) { return -value; }
constexpr int digit_count = digits().size();

int length_of(const std::array<int, 4> &values) { return std::integral_constant<int, values.size()>(); }

struct Row {
    std::array<int, 3> cells;
    void check() const { static_assert(cells.size() == 3); }
};

void report(std::source_location place = std::source_location::current()) {
    std::printf("%u %s\n", place.line(), place.function_name());
}

int main() {
    constexpr int middle = median(20), length = joined_length(), size = alternatives();
    std::printf("%d %d %d %x\n", middle, length, size, std::bit_cast<unsigned>(2.0f));
    report();
    return digit_count + last(digits(), negated);
}
