// flags: -std=c++20
#include <algorithm>
#include <forward_list>
#include <iostream>
#include <iterator>
#include <list>
#include <memory>
#include <ranges>
#include <sstream>
#include <string>
#include <vector>

namespace rg = std::ranges;

struct Item {
    std::string name;
    int rank;
};
std::ostream& operator<<(std::ostream& out, const Item& item) { return out << item.name << item.rank; }

void show(auto&& all) {
    for (auto&& each : all) std::cout << each << ' ';
    std::cout << '\n';
}

// Ends at a zero, and cannot tell how far that is.
struct Zero {
    bool operator==(const auto& at) const { return *at == 0; }
};

constexpr auto is_odd = [](int n) { return n % 2 != 0; };

void reading() {
    std::vector v{3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 0, 7};
    std::list part{1, 5};
    auto at = [&](auto position) { std::cout << position - v.begin() << ' '; };
    at(rg::find(v, 5)), at(rg::find_if_not(v, is_odd)), at(rg::find(v.begin(), Zero(), 7)), at(rg::find_first_of(v, part));
    at(rg::adjacent_find(v, {}, is_odd)), at(rg::search(v, part).end()), at(rg::find_end(v, std::vector{5}).begin());
    at(rg::search_n(v, 3, true, {}, is_odd).begin()), at(rg::mismatch(v, std::list{3, 1, 2}).in1), at(rg::is_sorted_until(v, rg::greater()));
    at(rg::min_element(v.begin(), Zero())), at(rg::max_element(v)), at(rg::minmax_element(v, {}, is_odd).max), at(rg::is_heap_until(v));
    std::cout << rg::count(v, 1) << rg::count_if(v, is_odd) << rg::all_of(part, is_odd) << rg::any_of(v, is_odd) << rg::none_of(v, is_odd)
              << rg::equal(v, part) << rg::is_permutation(part, std::vector{5, 1}) << rg::lexicographical_compare(part, v) << '\n';
    auto [least, greatest] = rg::minmax(v);
    std::cout << least << greatest << rg::min({4, 2, 8}) << rg::max(2, -3, {}, [](int n) { return n * n; }) << rg::clamp(9, 1, 5) << '\n';
    rg::sort(v);
    at(rg::lower_bound(v, 3)), at(rg::upper_bound(v, 3)), at(rg::equal_range(v, 5).end()), at(rg::partition_point(v, [](int n) { return n < 4; }));
    std::cout << rg::binary_search(v, 8) << rg::includes(v, part) << rg::is_partitioned(v, is_odd) << '\n';
    static_assert(std::same_as<decltype(rg::find(std::vector{1}, 1)), rg::dangling>);
    static_assert(std::same_as<decltype(rg::unique(std::vector{1})), rg::dangling>);
    static_assert(!std::invocable<decltype(rg::sort), std::list<int>&>);
}

void writing() {
    std::vector v{3, 1, 4, 1, 5, 9, 2, 6}, other{1, 2, 5, 5, 8};
    std::ostream_iterator<int> out(std::cout, " ");
    rg::copy_if(v, out, is_odd), rg::remove_copy(v, out, 1), rg::replace_copy_if(v, out, is_odd, 0), rg::reverse_copy(v, out);
    rg::rotate_copy(v, v.begin() + 3, out), rg::transform(v, other, out, std::plus()), rg::unique_copy(other, out), rg::fill_n(out, 2, 7);
    std::istringstream in("1 1 2 2 3");
    rg::unique_copy(std::views::istream<int>(in), out);
    rg::sort(v);
    rg::merge(v, other, out), rg::set_union(v, other, out), rg::set_intersection(v, other, out), rg::set_difference(v, other, out);
    rg::set_symmetric_difference(v, other, out), rg::partition_copy(v, out, out, is_odd);
    std::cout << '\n';
    rg::copy_backward(v | std::views::take(3), v.end()), rg::replace(v, 1, 8), rg::swap_ranges(v, other), show(v);
    v.erase(rg::remove_if(v, is_odd).begin(), v.end()), v.erase(rg::unique(v).begin(), v.end()), show(v);
    rg::generate(other, [n = 0]() mutable { return n += 3; }), rg::for_each_n(other.begin(), 2, [](int& n) { n = -n; }), show(other);

    std::allocator<std::string> source;
    std::string* raw = source.allocate(4);
    auto made = rg::uninitialized_copy(std::vector<std::string>{"a", "b"}, rg::subrange(raw, raw + 4)).out;
    rg::uninitialized_fill_n(made, 2, "c"), show(rg::subrange(raw, raw + 4));
    source.deallocate(rg::destroy(raw, raw + 4) - 4, 4);
}

void rearranging() {
    std::vector<Item> items{{"d", 2}, {"a", 3}, {"c", 1}, {"e", 3}, {"b", 2}};
    rg::stable_sort(items, rg::greater(), &Item::rank), show(items);
    rg::sort(items, {}, &Item::name), show(items);
    rg::stable_partition(items, is_odd, &Item::rank), show(items);
    rg::rotate(items, items.begin() + 2), rg::reverse(items), show(items);
    rg::partial_sort(items, items.begin() + 2, {}, &Item::name), show(items | std::views::take(2));
    rg::make_heap(items, {}, &Item::name), rg::pop_heap(items, {}, &Item::name), show(items | std::views::drop(4));
    std::vector<int> best(3);
    rg::partial_sort_copy(std::forward_list{5, 9, 1, 7, 3}, best, rg::greater()), show(best);
    std::cout << rg::prev_permutation(best).found << rg::next_permutation(best).found << rg::next_permutation(best).found, show(best);
    rg::nth_element(best, best.begin() + 1), rg::inplace_merge(best, best.begin() + 1), show(best);
    auto ranks = items | std::views::transform(&Item::rank);
    rg::sort(ranks | std::views::reverse), show(ranks);
}

int main() { reading(), writing(), rearranging(); }
