// flags: -std=c++23
#include <algorithm>
#include <deque>
#include <forward_list>
#include <list>
#include <map>
#include <memory>
#include <print>
#include <queue>
#include <ranges>
#include <set>
#include <span>
#include <stack>
#include <unordered_set>
#include <vector>

using namespace std::views;

template <class Sequence> void fill() {
    auto odd = iota(1) | filter([](int n) { return n % 2; }) | take(3);
    Sequence all(std::from_range, odd);
    all.append_range(std::vector{7, 8});
    std::print("{} ", *all.insert_range(std::next(all.begin()), odd | drop(1)));
    if constexpr (requires { all.push_front(1); }) all.prepend_range(iota(0, 2));
    std::print("{} ", all);
    all.assign_range(odd | take(1));
    std::println("{}", all);
}

int main() {
    fill<std::vector<int>>(), fill<std::deque<int>>(), fill<std::list<int>>();
    std::forward_list chain(std::from_range, iota(1, 3));
    chain.prepend_range(single(9));
    std::string text(std::from_range, iota('a', 'e'));
    text.append_range(repeat('!') | take(2)).replace_with_range(text.begin(), text.begin() + 1, std::string_view("AA"));
    std::set keys(std::from_range, std::vector{3, 1, 3});
    keys.insert_range(iota(0, 2));
    std::map names(std::from_range, zip(keys, text));
    std::stack pile(std::from_range, keys);
    std::priority_queue best(std::from_range, keys, std::greater());
    pile.push_range(chain), best.push_range(single(-1));
    std::println("{} {} {} {} {} {}", chain, text, keys, names, pile, best.top());
}
