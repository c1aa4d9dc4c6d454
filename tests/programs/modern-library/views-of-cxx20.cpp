// flags: -std=c++20
#include <forward_list>
#include <iostream>
#include <list>
#include <map>
#include <ranges>
#include <span>
#include <sstream>
#include <string>
#include <vector>

namespace rg = std::ranges;
using namespace std::views;

void print(auto&& value) {
    if constexpr (rg::range<decltype(value)>) {
        std::cout << '[';
        for (auto&& each : value) print(each);
        std::cout << ']';
    } else {
        std::cout << value << ' ';
    }
}

// Shows what a view can do, what it weighs, and what it holds.
template <class V> void show(V&& all) {
    std::cout << rg::forward_range<V> << rg::bidirectional_range<V> << rg::random_access_range<V> << rg::contiguous_range<V> << ' '
              << rg::sized_range<V> << rg::common_range<V> << rg::borrowed_range<V> << rg::range<const V> << std::copyable<V> << ' ';
    print(all);
    if constexpr (rg::bidirectional_range<V>) print(rg::ref_view(all) | reverse);
    if constexpr (rg::random_access_range<V> && rg::sized_range<V>) print(all[rg::size(all) / 2]);
    std::cout << '\n';
}

int main() {
    std::vector v{1, 2, 3, 4, 5, 6};
    std::list l{1, 2, 3, 4};
    std::forward_list f{7, 8, 9};
    auto is_even = [](int n) { return n % 2 == 0; };
    auto is_small = [limit = 3](int n) { return n < limit; };
    auto squares = transform([](int n) { return n * n; });

    show(all(v)), show(all(std::vector{1})), show(single(4)), show(iota(1, 5)), show(iota('a') | take(3)), show(iota(1ul, 3ul) | drop(1));
    show(v | filter(is_even)), show(f | filter(is_small)), show(v | squares), show(l | (filter(is_even) | squares));
    show(v | take(2)), show(l | take(9)), show(f | take(2)), show(v | drop(4)), show(l | drop(1)), show(std::span(v) | drop(2) | take(3));
    show(v | take_while(is_small)), show(l | drop_while(is_small)), show(v | take_while(is_small) | common), show(l | reverse | reverse);
    show(counted(l.begin(), 2)), show(counted(v.data(), 2)), show(rg::subrange(l).advance(1)), show(std::string_view("text") | drop(1));

    std::vector<std::list<int>> nested{{}, {1, 2}, {}, {3}, {}};
    show(nested | join), show(iota(1, 4) | transform([](int n) { return std::string(n, 'x'); }) | join);
    std::string text = ",ab,,c,";
    show(text | split(',')), show(text | split(std::string_view(",,"))), show(text | lazy_split(',')), show(text | split(empty<char>) | take(2));
    std::istringstream in("1 0 2 3 0"), again("4 5");
    show(istream<int>(in) | lazy_split(0)), show(istream<int>(again) | squares);
    std::map<int, char> table{{1, 'a'}, {2, 'b'}};
    show(table | keys), show(table | values), show(v | transform([](int n) { return std::pair(n, -n); }) | elements<1>);

    // A view searches for its start once, and so calls its test once for each element before that.
    int calls = 0;
    auto late = l | filter([&](int n) { return ++calls, n > 2; });
    std::cout << late.front() << late.front() << calls << ' ' << sizeof late << ' ' << sizeof(v | filter(is_even) | squares | take(1)) << '\n';
    auto [first, last] = rg::subrange(v);
    std::cout << last - first << rg::distance(iota(-2'000'000'000, 2'000'000'000)) << '\n';
}
