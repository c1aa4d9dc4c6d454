// flags: -std=c++23
// lean only: libstdc++ 12 cannot step such an iterator backwards.
#include <cstdio>
#include <iterator>
#include <list>
#include <ranges>
#include <vector>

int main() {
    std::vector numbers{5, 6, 7};
    auto numbered = numbers | std::views::enumerate;
    auto [index, number] = *std::prev(numbered.end());
    std::list chain{1, 2, 3};
    auto squares = chain | std::views::transform([](int n) { return n * n; });
    auto at = squares.end();
    std::advance(at, -2);
    std::printf("%d %d %d %d\n", int(index), number, *at, int(std::distance(numbered.begin(), numbered.end())));
}
