// The algorithms leave equal elements in the same order as g++'s, and shuffle alike from the same seed.
#include "transcript.h"
#include <algorithm>
#include <deque>
#include <forward_list>
#include <list>
#include <numeric>
#include <random>
#include <vector>

using namespace std;
using Numbers = vector<int>;

bool by_tens(int a, int b) { return a / 10 < b / 10; }
bool same_tens(int a, int b) { return a / 10 == b / 10; }
bool is_odd(int value) { return value % 2; }

// Runs the action on many random inputs, each with a position inside it.
void check(const char* title, void (*action)(Numbers& numbers, Numbers::iterator middle)) {
    for (int round = 0; round < 200; ++round) {
        Numbers numbers(below(round + 2));
        generate(numbers.begin(), numbers.end(), [] { return below(200); });
        action(numbers, numbers.begin() + below(numbers.size() + 1));
        note_all(numbers);
    }
    report(title);
}

#define ALL v.begin(), v.end()
#define AT(position) note("at", (position) - v.begin())
#define ITEMS(Container) Container<Element<true>> items(ALL); [[maybe_unused]] auto between = next(items.begin(), middle - v.begin())
#define CHECK(title, ...) check(title, [](Numbers& v, [[maybe_unused]] Numbers::iterator middle) { __VA_ARGS__; })

void sort_halves(Numbers& v, Numbers::iterator middle) { sort(v.begin(), middle, by_tens), sort(middle, v.end(), by_tens); }
#define COMBINE(name) Numbers out; sort_halves(v, middle); name(v.begin(), middle, middle, v.end(), back_inserter(out), by_tens); note_all(out)

int main() {
    CHECK("sort", sort(ALL, [](int a, int b) { return note("compare", a * 1000 + b), by_tens(a, b); }));
    CHECK("sort's moves", vector<Element<true>> items(ALL); sort(items.begin(), items.end()));
    CHECK("stable_sort", stable_sort(ALL, by_tens));
    CHECK("stable_sort's moves", ITEMS(vector); stable_sort(items.begin(), items.end()));
    CHECK("inplace_merge's moves", sort_halves(v, middle); ITEMS(list); inplace_merge(items.begin(), between, items.end()));
    CHECK("stable_partition's moves", ITEMS(list); stable_partition(items.begin(), items.end(), [](auto& item) { return is_odd(item.value); }));
    CHECK("rotate's moves", ITEMS(vector); rotate(items.begin(), between, items.end()));
    CHECK("rotate's moves in a list", ITEMS(list); rotate(items.begin(), between, items.end()));
    CHECK("rotate's moves in a chain", ITEMS(forward_list); rotate(items.begin(), between, items.end()));
    CHECK("deque's shrinking", ITEMS(deque); items.erase(items.begin(), between); items.shrink_to_fit());
    CHECK("partial_sort", partial_sort(v.begin(), middle, v.end(), by_tens));
    CHECK("partial_sort_copy", Numbers out(9); partial_sort_copy(ALL, out.begin(), out.end(), by_tens); note_all(out));
    CHECK("nth_element", nth_element(v.begin(), middle, v.end(), by_tens));
    CHECK("heaps", AT(is_heap_until(ALL)); make_heap(ALL, by_tens); note_all(v); sort_heap(ALL, by_tens));
    CHECK("partition", AT(partition(ALL, is_odd)); AT(partition_point(ALL, is_odd)); note("is", is_partitioned(ALL, is_odd)));
    CHECK("forward partition", forward_list<int> chain(ALL); partition(chain.begin(), chain.end(), is_odd); note_all(chain));
    CHECK("stable_partition", AT(stable_partition(ALL, is_odd)));
    CHECK("rotate, reverse", AT(rotate(v.begin(), middle, v.end())); reverse(middle, v.end()));
    CHECK("remove, unique", AT(remove_if(ALL, is_odd)); AT(unique(ALL, same_tens)); AT(remove(ALL, 4)); replace(ALL, 6, 7));
    CHECK("copies", Numbers out; unique_copy(ALL, back_inserter(out), same_tens); remove_copy(ALL, back_inserter(out), 3);
          rotate_copy(v.begin(), middle, v.end(), back_inserter(out)); copy_n(v.begin(), middle - v.begin(), back_inserter(out)); note_all(out));
    CHECK("permutations", note("next", next_permutation(middle, v.end())); note("previous", prev_permutation(v.begin(), middle));
          note("is", is_permutation(ALL, v.rbegin())));
    CHECK("extremes", auto both = minmax_element(ALL, by_tens); AT(both.first); AT(both.second); AT(min_element(ALL, by_tens)); AT(max_element(ALL, by_tens)));
    CHECK("searches", int pair[] = {below(200), below(200)}; AT(search(ALL, pair, pair + 2, same_tens)); AT(find_end(ALL, pair, pair + 2, same_tens));
          AT(find_first_of(ALL, pair, pair + 2)); AT(search_n(ALL, 2, 50, same_tens)); AT(adjacent_find(ALL, same_tens)); AT(is_sorted_until(ALL)));
    CHECK("binary searches", sort(ALL); auto range = equal_range(ALL, 77, by_tens); AT(range.first); AT(range.second); note("has", binary_search(ALL, 77)));
    CHECK("merge", COMBINE(merge); note("includes", includes(v.begin(), middle, middle, v.end(), by_tens)); inplace_merge(v.begin(), middle, v.end(), by_tens));
    CHECK("set_union", COMBINE(set_union));
    CHECK("set_intersection", COMBINE(set_intersection));
    CHECK("set_difference", COMBINE(set_difference));
    CHECK("set_symmetric_difference", COMBINE(set_symmetric_difference));
    CHECK("fill, equal", fill(v.begin(), middle, below(3) - 1); Numbers same(v.size() * 30, 1); note_all(same); same = v;
          fill(middle, v.end(), v.empty() ? 0 : v.back()); note("equal", same == v));
    CHECK("shuffle", shuffle(ALL, mt19937(below(99))); shuffle(ALL, minstd_rand(below(99))); random_shuffle(ALL));
    CHECK("sample", Numbers out; sample(ALL, back_inserter(out), middle - v.begin(), mt19937(below(99))); note_all(out));
    CHECK("numeric", note("sum", accumulate(ALL, 0) + inner_product(ALL, v.rbegin(), 0)); adjacent_difference(ALL, v.begin()); note_all(v);
          partial_sum(ALL, v.begin()); note_all(v); exclusive_scan(ALL, v.begin(), 1); iota(middle, v.end(), gcd(v.size(), 12) + lcm(-4, 6)));
}
