// flags: -std=c++23
// not g++: libstdc++ 12 lacks them; the output is GCC 16's
#include <algorithm>
#include <forward_list>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <print>
#include <ranges>
#include <set>
#include <sstream>
#include <string>
#include <vector>

namespace ranges = std::ranges;
namespace views = std::views;
using namespace std::literals;

template <class Range> void show(Range&& range) {
    std::print("{} {:d}{:d}{:d}{:d}", range, ranges::bidirectional_range<Range>, ranges::random_access_range<Range>,
               ranges::common_range<Range>, ranges::sized_range<Range>);
    if constexpr (ranges::bidirectional_range<Range>) std::print(" {}", range | views::reverse);
    if constexpr (ranges::random_access_range<Range> && ranges::common_range<Range>)
        if (!range.empty()) std::print(" {} {}", range.end() - range.begin(), range.end()[-1]);
    std::println();
}

void steps(auto&& numbers) {
    show(numbers | views::stride(3));
    show(numbers | views::chunk(3));
    show(numbers | views::slide(3));
    show(numbers | views::slide(9));
    show(numbers | views::pairwise);
    show(numbers | views::enumerate);
    show(numbers | views::chunk_by(std::less{}));
    show(views::zip(numbers, "abc"sv));
    show(views::cartesian_product("ab"sv, numbers));
}

struct Doubled : ranges::range_adaptor_closure<Doubled> {
    auto operator()(auto&& range) const { return range | views::transform([](int n) { return 2 * n; }); }
};

int main() {
    std::vector numbers{3, 1, 4, 1, 5, 9, 2};
    steps(numbers);
    steps(std::list{2, 7, 1, 8});
    std::forward_list single{5, 6, 2};
    steps(single);

    std::vector<std::string> words{"one", "", "three"};
    show(words | views::join_with(", "sv));
    show(views::repeat("ab"s, 3));
    show(views::zip_transform(std::plus{}, numbers, views::iota(10, 13)));
    show(numbers | views::adjacent_transform<3>([](int a, int b, int c) { return a + b + c; }));
    show(numbers | views::as_const);
    std::println("{:s}", numbers | views::transform([](int n) { return std::to_string(n); }) | views::join_with('-'));
    std::println("{}", views::repeat(7) | views::take(2) | (Doubled{} | views::enumerate));
    std::istringstream input("1 2 3 4 5");
    for (auto chunk : views::istream<int>(input) | views::chunk(2)) std::println("{}", chunk);

    for (auto [index, word] : views::enumerate(words)) word += std::to_string(index);
    std::vector ranks{2, 3, 1};
    ranges::sort(views::zip(ranks, words));
    ranges::for_each(views::zip(ranks, numbers), [](auto both) { std::get<0>(both) *= std::get<1>(both); });
    std::println("{} {}", ranks, words);
    std::println("{}", views::zip(words, ranks) | ranges::to<std::map>());
    std::println("{}", views::zip(views::iota(0), words) | views::filter([](auto both) { return std::get<0>(both) != 1; }) | views::values);
    std::println("{}", ranges::to<std::set<int>>(numbers));
    std::println("{}", "a,bc,d"sv | views::split(',') | ranges::to<std::vector<std::string>>());
    auto squares = views::iota(0, 5) | views::transform([](int n) { return n * n; }) | ranges::to<std::vector>();
    std::println("{} {}", squares, squares.capacity());
    std::vector<std::unique_ptr<int>> owners(1);
    owners[0] = std::make_unique<int>(4);
    auto moved = owners | views::as_rvalue | ranges::to<std::list>();
    std::println("{} {}", *moved.front(), !owners[0]);

    std::println("{} {}", ranges::fold_left(numbers, 0.5, std::plus{}), *ranges::fold_left_first(numbers, ranges::max));
    std::println("{} {}", ranges::fold_right(words, "."s, std::plus{}), *ranges::fold_right_last(numbers, std::minus{}));
    std::println("{} {} {} {}", ranges::contains(numbers, 9), ranges::contains_subrange("abcd"sv, "cb"sv),
                 ranges::starts_with("abcd"sv, "ab"sv), ranges::ends_with("abcd"sv, "cd"sv));
    std::println("{} {}", ranges::find_last(numbers, 1), ranges::find_last_if_not(single, [](int n) { return n < 5; }));
    int next = ranges::iota(ranks, 5).value;
    std::println("{} {} {}", ranks, next, std::bind_back(std::minus{}, 1)(10));
}
