// flags: -std=c++23
#include <algorithm>
#include <format>
#include <forward_list>
#include <print>
#include <ranges>
#include <string>
#include <vector>

template <class T> T& as_lvalue(T&& value) { return static_cast<T&>(value); }

struct Word : std::vector<char> {};
template <> constexpr std::range_format std::format_kind<Word> = std::range_format::debug_string;

int main() {
    for (int count : {1, 2, 4}) {
        std::forward_list<std::string> words{"a", "b", "c", "d", "e"}, same = words;
        std::shift_right(words.begin(), words.end(), count);
        std::ranges::shift_right(same, count);
        std::println("{} {}", words, words == same);
    }

    std::vector<std::vector<int>> rows{{1, 2}, {}, {3}};
    std::println("{} {}", rows | std::views::as_rvalue | std::views::join, as_lvalue(4));
    std::println("{:s}", Word{{'h', 'i'}});
}
