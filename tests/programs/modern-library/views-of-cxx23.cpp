// flags: -std=c++23
#include <algorithm>
#include <forward_list>
#include <list>
#include <map>
#include <memory>
#include <print>
#include <ranges>
#include <sstream>
#include <string>
#include <vector>

namespace rg = std::ranges;
namespace views = std::views;

template <class R> void describe(const char* name, R&& range) {
    std::println("{} {:d}{:d}{:d} {:d}{:d}{:d}{:d} {}", name, rg::forward_range<R>, rg::bidirectional_range<R>,
                 rg::random_access_range<R>, rg::sized_range<R>, rg::common_range<R>,
                 rg::range<const std::remove_cvref_t<R>>, rg::borrowed_range<R>, range);
}

void shapes(auto& base) {
    describe("zip", views::zip(base, views::iota(1)));
    describe("pairwise", base | views::pairwise_transform(std::minus()));
    describe("stride", base | views::stride(2));
    describe("chunk", base | views::chunk(2));
    describe("slide", base | views::slide(4));
    describe("chunk_by", base | views::chunk_by(rg::less()));
}

int main() {
    std::vector numbers{3, 1, 4, 1, 5};
    std::forward_list single{3, 1, 4, 1, 5};
    shapes(numbers);
    shapes(single);

    std::list both{1, 2, 3, 4, 5};
    describe("backwards", both | views::chunk(2) | views::reverse);
    describe("windows", both | views::adjacent<3> | views::reverse);
    describe("too wide", both | views::adjacent<7>);

    std::vector<std::string> names{"c", "a", "d", "b", "e"};
    rg::sort(views::zip(numbers, names));
    std::println("{} {} {}", numbers, names, rg::max(views::zip(names, numbers)));
    std::println("{} {}", rg::min(views::zip(names, numbers)), names);
    std::println("{}", views::zip(names, numbers) | rg::to<std::map>());
    describe("joined", names | views::join_with(std::string(", ")) | views::reverse);

    auto grid = views::cartesian_product(views::iota(0, 3), std::string_view("xy"));
    rg::iterator_t<const decltype(grid)> last = grid.begin() + 5;
    std::println("{} {} {}", *last, last[-3], std::default_sentinel - last);

    std::istringstream input("1 2 3 4 5");
    for (auto chunk : views::istream<int>(input) | views::chunk(2)) std::print("{} ", chunk | rg::to<std::vector>());
    std::println("{}", **(views::repeat(std::make_unique<int>(7)) | views::take(2)).begin());

    const std::tuple<int&, std::string&> entry(numbers[0], names[0]);
    entry = std::pair(9, "z");
    std::pair<long, std::string> copy = entry;
    std::println("{} {} {}", numbers[0], copy, std::tuple<int, int>(std::array{1, 2}));
}
