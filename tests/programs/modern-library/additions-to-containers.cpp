// flags: -std=c++20
#include <algorithm>
#include <array>
#include <deque>
#include <forward_list>
#include <iostream>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <queue>
#include <set>
#include <span>
#include <sstream>
#include <string>
#include <typeindex>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <variant>
#include <vector>

template <class Order> const char* name(Order order) {
    std::cout << (std::same_as<Order, std::strong_ordering> ? "strong " : std::same_as<Order, std::weak_ordering> ? "weak " : "partial ");
    return order < 0 ? "less" : order > 0 ? "greater" : order == 0 ? "same" : "unordered";
}

struct Old {
    int rank;
    bool operator<(const Old& other) const { return std::cout << rank << '<' << other.rank << ' ', rank < other.rank; }
};
struct New {
    int rank;
    auto operator<=>(const New& other) const { return std::cout << rank << "<=>" << other.rank << ' ', rank <=> other.rank; }
    bool operator==(const New&) const = default;
};

struct Text {
    using is_transparent = void;
    size_t operator()(std::string_view text) const { return std::hash<std::string_view>()(text); }
};

void orders() {
    std::cout << (std::pair{Old{1}, Old{2}} < std::pair{Old{1}, Old{3}}) << '\n';
    std::cout << (std::tuple{New{1}, New{4}} >= std::tuple{New{1}, New{3}}) << '\n';
    std::cout << (std::vector<New>{{1}, {2}} < std::vector<New>{{1}, {2}, {0}}) << '\n';
    std::cout << name(std::list<Old>{{2}} <=> std::list<Old>{{1}}) << '\n';
    std::cout << name(std::pair{__builtin_nan(""), 1} <=> std::pair{0.0, 2}) << (std::pair{__builtin_nan(""), 1} < std::pair{0.0, 2}) << '\n';
    std::cout << name(std::string("abc") <=> "abd") << name("b" <=> std::string_view("a")) << '\n';
    std::cout << name(std::map<int, std::string>{{1, "a"}} <=> std::map<int, std::string>{{1, "b"}}) << '\n';
    std::cout << name(std::optional(2.5) <=> 3) << name(std::optional<int>() <=> std::nullopt) << '\n';
    std::cout << name(std::variant<int, double>(1) <=> std::variant<int, double>(0.5)) << '\n';
    std::cout << name(std::array{1, 2} <=> std::array{1, 2}) << name(std::queue<int>({1}) <=> std::queue<int>({2})) << '\n';
    std::deque<int> some{1, 2};
    std::cout << name(some.begin() <=> some.end()) << name(some.rbegin() <=> some.rend()) << name(std::unique_ptr<int>() <=> nullptr);
    std::cout << name(std::type_index(typeid(int)) <=> typeid(int)) << (std::pair{1, 2} <= std::pair{1, 2}) << '\n';
}

void erasing() {
    auto is_odd = [](int n) { return n % 2; };
    std::vector v{1, 2, 3, 2, 5};
    std::list l{1, 1, 2, 3};
    std::forward_list f{4, 4, 5, 4};
    std::string s = "banana";
    std::set numbers{1, 2, 3};
    std::unordered_map<int, int> table{{1, 2}, {3, 3}};
    std::cout << std::erase(v, 2) << std::erase_if(v, is_odd) << l.unique() << erase_if(l, is_odd) << f.unique() << f.remove(4);
    std::cout << std::erase(s, 'a') << s << std::erase_if(numbers, is_odd) << numbers.contains(2) << numbers.contains(1);
    std::cout << std::erase_if(table, [](auto& entry) { return entry.first == entry.second; }) << table.contains(1) << '\n';
    std::unordered_set<std::string, Text, std::equal_to<>> words{"one", "two"};
    std::cout << words.contains(std::string_view("one")) << words.count("three") << *words.find("two") << std::ssize(words) << '\n';
}

constexpr int constant() {
    std::vector<std::string> words{"pear", "a rather long name of a fig", "apple"};
    words.insert(words.begin() + 1, words[0] + words[1]);
    std::sort(words.begin(), words.end());
    words.erase(words.begin());
    words[0].insert(1, words[0].data(), 3).replace(0, 1, "A");
    std::vector<int> sizes(3, 1);
    sizes.resize(70);
    for (auto& word : words) sizes.push_back(word.size());
    std::vector<bool> bits(65, true);
    bits.push_back(false);
    std::optional<std::string> maybe;
    maybe = words[0];
    std::variant<int, std::string> either = 1;
    either = *maybe;
    return std::accumulate(sizes.begin(), sizes.end(), 0) * 1000 + std::count(bits.begin(), bits.end(), true) + get<1>(either).starts_with("Aapp");
}

int sum(std::span<const int> all) { return std::reduce(all.begin(), all.end()); }

int main() {
    orders();
    erasing();
    constexpr int known = constant();
    std::cout << known << ' ' << constant() << '\n';

    auto digits = std::to_array({1, 2, 3, 4});
    std::span all(digits);
    std::cout << sum(all.subspan<1, 2>()) << sum(std::vector{5, 6}) << all.last(1)[0] << sizeof all << std::as_bytes(all).extent << '\n';
    std::shift_right(digits.begin(), std::shift_left(digits.begin(), digits.end(), 1), 1);
    std::cout << digits[1] << digits[2] << std::midpoint(7, 2) << std::cmp_less(-1, 1u) << std::in_range<unsigned char>(256) << '\n';

    std::string seen = std::accumulate(digits.begin(), digits.end(), std::string(), [](std::string&& text, int n) { return text += '0' + n; });
    std::stringstream stream(std::move(seen));
    char word[3];
    stream >> word;
    std::cout << word << stream.view() << std::move(stream).str().ends_with('4') << stream.str().size() << '\n';

    auto rows = std::make_shared<int[][2]>(3, {7, 8});
    auto fixed = std::make_shared<std::string[2]>();
    auto owner = std::make_shared<int>(1);
    auto other = std::const_pointer_cast<const int>(std::move(owner));
    std::cout << rows[2][1] << fixed[1].size() << other.use_count() << std::unique_ptr<int>() << std::u8string(u8"é").size() << '\n';
}
