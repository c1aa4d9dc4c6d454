// flags: -std=c++23
#include <cstdio>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>

using namespace std::literals;

struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
};

int main() {
    std::map<std::string, int, std::less<>> ordered{{"a", 1}, {"b", 2}, {"c", 3}};
    std::multiset<std::string, std::less<>> repeated{"a", "a", "b"};
    std::unordered_map<std::string, int, Hash, std::equal_to<>> hashed{{"a", 1}, {"b", 2}};
    std::printf("%zu %zu %zu %zu\n", ordered.erase("a"sv), ordered.erase("z"), repeated.erase("a"sv), hashed.erase("b"sv));
    std::printf("%d %d\n", ordered.extract("b"sv).mapped(), hashed.extract("b"sv).empty());
    ordered.erase(ordered.begin());
    std::printf("%zu\n", ordered.size());
}
