// The eight associative containers make the same copies and comparisons of order as g++'s, and iterate in the same order.
#include "transcript.h"
#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <utility>

using Item = Element<true>;

struct QuickHash {
    size_t operator()(const Item& item) const noexcept { return item.value / 10 * 7; }
};
// May throw, so the nodes remember its result.
struct KeptHash {
    size_t operator()(const Item& item) const { return item.value / 10 * 7; }
};

template <class Table> constexpr bool is_set = std::is_same_v<typename Table::key_type, typename Table::value_type>;

template <class Table> typename Table::value_type random_value() {
    if constexpr (is_set<Table>) return below(900);
    else return {below(900), below(100)};
}

template <class Iterator> void note_result(Iterator position) { note_element(*position); }
template <class Iterator> void note_result(std::pair<Iterator, bool> result) {
    note_element(*result.first), note("inserted", result.second);
}

template <class Table> void common_step(Table& a, Table& b, int operation) {
    auto value = random_value<Table>();
    Item key(below(900));
    auto position = std::next(a.begin(), below(a.size() + 1));
    switch (operation) {
    case 0: return note_result(a.insert(std::as_const(value)));
    case 1: return note_result(a.insert(std::move(value)));
    case 2: return note_result(a.insert(position, std::as_const(value)));
    case 3: return note_result(a.emplace_hint(position, value));
    case 4: return a.size() < 200 ? a.insert(b.begin(), b.end()) : a.clear();
    case 5: return a.insert({value, random_value<Table>(), random_value<Table>()});
    case 6: return note("erased", a.erase(key));
    case 7: return position == a.end() ? void() : note("last", a.erase(position) == a.end());
    case 8: return void(a.erase(position, std::next(position, below(std::distance(position, a.end()) / 4))));
    case 9: return note("count", a.count(key)), note("found", a.find(key) != a.end());
    case 10: return note("range", std::distance(a.begin(), a.equal_range(key).first));
    case 11: return void(b = a);
    case 12: return void(b = Table(position, a.end()));
    case 13: return void(b = {value, random_value<Table>()});
    case 14: return swap(a, b);
    case 15: return note("equal", (a == b) + 2 * (Table(a) == a));
    case 16: return void(b.insert(a.extract(key)));
    case 17: return a.merge(b);
    case 18:
        if constexpr (is_set<Table>) return note_result(a.emplace(key.value));
        else
            return note_result(a.emplace(key, 5)), note_result(a.insert(std::make_pair(key, Item(6)))),
                   note_result(a.insert(value));
    }
}

template <class Table> auto keyed_step(Table& a, int) -> decltype(a[0], void()) {
    note_element(a[below(900)]);
    note_result(a.try_emplace(below(900), 3));
    Item mapped(4);
    note_result(a.insert_or_assign(below(900), std::move(mapped)));
}
template <class Table> void keyed_step(Table&, long) {}

template <class Table> auto shape_step(Table& a, int) -> decltype(a.rehash(0)) {
    if (below(8) == 0) a.reserve(below(200));
    if (below(8) == 0) a.rehash(below(200));
    note("buckets", a.bucket_count());
    note("in bucket", a.bucket_size(below(a.bucket_count())));
}
template <class Table> void shape_step(Table& a, long) {
    Item key(below(900));
    note("lower", std::distance(a.begin(), a.lower_bound(key)));
    note("upper", std::distance(a.rbegin(), std::make_reverse_iterator(a.upper_bound(key))));
}

template <class Table> void exercise(const char* title) {
    {
        Table a, b;
        for (int step = 0; step < 3000; ++step) {
            int operation = below(21);
            note("operation", operation);
            if (operation < 19) common_step(a, b, operation);
            else keyed_step(a, 0);
            shape_step(a, 0), note_all(a), note_all(b);
        }
    }
    report(title);
}

int main() {
    exercise<std::set<Item>>("set");
    exercise<std::multiset<Item>>("multiset");
    exercise<std::map<Item, Item>>("map");
    exercise<std::multimap<Item, Item>>("multimap");
    exercise<std::unordered_set<Item, QuickHash>>("unordered_set");
    exercise<std::unordered_multiset<Item, KeptHash>>("unordered_multiset");
    exercise<std::unordered_map<Item, Item, KeptHash>>("unordered_map");
    exercise<std::unordered_multimap<Item, Item, QuickHash>>("unordered_multimap");
}
// varies: the order of unordered elements
