// flags: -std=c++20
// The library's containers in constant expressions, and the place of a call.
#include <algorithm>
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
    std::variant<int, std::string> either = 1;
    either = *maybe;
    maybe.reset();
    return std::get<1>(either).size();
}

void report(std::source_location place = std::source_location::current()) {
    std::printf("%u %s\n", place.line(), place.function_name());
}

int main() {
    constexpr int middle = median(20), length = joined_length(), size = alternatives();
    std::printf("%d %d %d %x\n", middle, length, size, std::bit_cast<unsigned>(2.0f));
    report();
}
