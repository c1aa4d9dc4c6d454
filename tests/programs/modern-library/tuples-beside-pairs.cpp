// flags: -std=c++23
#include <array>
#include <cstdio>
#include <string>
#include <tuple>
#include <utility>
#include <version>

static_assert(__cpp_lib_ranges_zip && __cpp_lib_ranges_to_container && __cpp_lib_containers_ranges);
static_assert(std::tuple{1, 2} == std::pair{1L, 2} && std::array{1, 3} > std::tuple{1, 2});

int main() {
    std::tuple<std::string, double> entry("a", 2);
    std::printf("%d %d\n", std::pair{"a", 2.5} != entry, entry <= std::pair{std::string("b"), 0});
}
