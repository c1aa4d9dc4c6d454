// pair, tuple, optional, variant, any and function construct, assign and destroy their values as g++'s do.
#define VERBOSE
#include "transcript.h"
#include <any>
#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <variant>

using namespace std;
using Item = Element<true>;

static_assert(!is_copy_constructible_v<optional<unique_ptr<int>>> &&
              is_nothrow_move_assignable_v<optional<unique_ptr<int>>>);
static_assert(!is_copy_assignable_v<variant<int, unique_ptr<int>>> && !is_copy_constructible_v<tuple<unique_ptr<int>>>);
static_assert(!is_convertible_v<pair<int, int*>, pair<int, unique_ptr<int>>> &&
              is_constructible_v<tuple<unique_ptr<int>>, int*>);
static_assert(*optional<int>(3) == 3 && get<1>(tuple(1, 2)) == 2 && get<char>(variant<int, char>('a')) == 'a' &&
              array{1, 2, 3}.back() == 3);

void tuples() {
    tuple<Item, int, Item> first(1, 2, Item(3));
    auto second = first;
    second = std::move(first);
    auto [a, b, c] = make_tuple(4, 'x', string("five"));
    tie(a, ignore) = pair(6, 7);
    auto joined = tuple_cat(tie(a, b), pair(c, 8L), array{9, 10});
    get<0>(joined) = 11;
    printf("%d %s %d %zu\n", a, get<string>(joined).c_str(), apply(plus<>(), pair(1, 2)),
           tuple_size_v<decltype(joined)>);
    printf("%d %d %d\n", tuple(1, 2.5) < tuple(1, 3), tuple(1, 2) == tuple(1L, 2L), tuple<>() < tuple<>());
    pair<Item, Item> pieces(piecewise_construct, forward_as_tuple(12), tuple<>());
    pair<Item, Item> made = make_pair(Item(13), 14);
    swap(pieces, made);
}

void optionals() {
    optional<Item> a, b = Item(1), c(in_place, 2);
    a = b;
    b = nullopt;
    b = std::move(c);
    c.emplace(3);
    c = {};
    swap(a, c);
    note_element(a.value_or(4));
    optional<long> wide = optional<int>(5);
    optional<string> text = "six";
    printf("%d %d %d %d %zu\n", wide == 5, nullopt < wide, optional<int>() < 0, text != "six", text->size());
}

void variants() {
    variant<monostate, int, Item, string> a, b = "text", c(in_place_type<Item>, 1);
    printf("%zu %zu %zu\n", a.index(), b.index(), c.index());
    a = c;
    a = std::move(c);
    b = Item(2);
    b = 3;
    b.emplace<2>(4);
    swap(a, b);
    printf("%d %d %d\n", holds_alternative<Item>(a), get_if<int>(&a) == nullptr, a < b);
    visit([](auto x, auto y) { printf("%zu %zu\n", sizeof x, sizeof y); }, variant<char, double>(1.5),
          variant<short, bool>(true));
    printf("%zu\n", variant<bool, string>("a pointer").index());
}

void anys() {
    any a = Item(1), b = a, c = string("two");
    c = std::move(a);
    printf("%d %d %d\n", a.has_value(), c.type() == typeid(Item), any_cast<int>(&b) == nullptr);
    any_cast<Item&>(b).value = 3;
    note_element(any_cast<Item>(std::move(b)));
}

struct Counter {
    int total = 0;
    int add(int amount) { return total += amount; }
};

int subtract(int a, int b) { return a - b; }

void functions() {
    using namespace placeholders;
    function<int(int)> first = [item = Item(1)](int x) { return item.value + x; }, second = first;
    first = bind(subtract, 10, bind(subtract, _1, 1));
    Counter counter;
    function<int(Counter&, int)> add = &Counter::add;
    function<void(int)> discards = bind(&Counter::add, ref(counter), _1);
    add(counter, 2), discards(3), mem_fn (&Counter::add)(&counter, 4);
    function plain = subtract;
    printf("%d %d %d %d\n", first(4), second(1), invoke(&Counter::total, counter),
           *plain.target<int (*)(int, int)>() == subtract);
    printf("%d %d %d\n", not_fn(less<>())(1, 2), bind<long>(subtract, _2, _1)(1, 5) == 4,
           function<int(int, int)>((int (*)(int, int)) nullptr) == nullptr);
    second = nullptr;
}

int main() {
    for (auto part : {tuples, optionals, variants, anys, functions}) part(), puts("--");
}
