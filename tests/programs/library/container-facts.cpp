// What programs print about the library: sizes, type names and the texts of exceptions.
#include <any>
#include <array>
#include <cstdio>
#include <deque>
#include <forward_list>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <queue>
#include <set>
#include <string>
#include <tuple>
#include <typeindex>
#include <unordered_map>
#include <variant>
#include <vector>

using namespace std;

struct Empty {};

template <class... Types> void describe() {
    (printf("%3zu bytes, %s, %s\n", sizeof(Types), is_trivially_copyable_v<Types> ? "trivial" : "managed",
            typeid(Types).name()),
     ...);
}

template <class Action> void attempt(Action action) {
    try {
        action();
    } catch (const exception& error) {
        printf("%s: %s\n", typeid(error).name(), error.what());
    }
}

// A class may hold containers of itself.
struct Tree {
    vector<Tree> children;
    list<Tree> others;
    map<int, Tree> named;
    list<Tree>::iterator cursor;
    unique_ptr<Tree> next;
};

// A container's private names do not hide the program's own.
struct Node {};
struct Value {};
struct Graph : map<int, Node>, list<Value> {
    Node root;
    Value weight;
};

int main() {
    describe<vector<int>, vector<int>::iterator, vector<bool>, list<int>, forward_list<int>, deque<int>, queue<int>,
             priority_queue<int>>();
    describe<map<int, char>, multiset<int>, unordered_map<int, int>, array<int, 3>, array<int, 0>, Tree>();
    describe<pair<char, int>, tuple<char, int, char>, tuple<Empty, int>, tuple<tuple<int>, tuple<int>>,
             function<int(int)>, reference_wrapper<int>>();
    describe<unique_ptr<int>, unique_ptr<int[]>, unique_ptr<FILE, int (*)(FILE*)>, shared_ptr<int>, weak_ptr<int>,
             type_index>();
    describe<optional<int>, optional<string>, optional<optional<char>>, optional<pair<int, int>>, variant<char, double>,
             variant<int, string>>();
    printf("%zu %zu %zu\n", sizeof(any), sizeof(deque<int>::iterator), sizeof(map<int, int>::reverse_iterator));

    attempt([] { vector<int>(3).at(3); });
    attempt([] { vector<bool>(3).at(4); });
    attempt([] { vector<int>(size_t(-1)); });
    attempt([] { vector<int>().reserve(-1); });
    attempt([] { vector<int>().resize(-1); });
    attempt([] { deque<int>(2).at(2); });
    attempt([] { array<int, 2>().at(2); });
    attempt([] { map<int, int>().at(1); });
    attempt([] { unordered_map<int, int>().at(1); });
    attempt([] { function<void()>()(); });
    attempt([] { shared_ptr<int>{weak_ptr<int>()}; });
    attempt([] { optional<int>().value(); });
    attempt([] { get<char>(variant<int, char>()); });
    attempt([] { any_cast<int>(any(1.5)); });

    unordered_map<string, int> words;
    for (const char* word : {"the", "order", "of", "the", "buckets", "shows", "in", "output"}) ++words[word];
    for (const auto& [word, count] : words) printf("%s:%d ", word.c_str(), count);
    unordered_multimap<string, int> repeated;
    for (int number = 0; number < 30; ++number) repeated.emplace(number % 3 ? "a" : "b", number);
    for (const auto& [word, number] : repeated) printf("%d ", number);
    printf("%zu %zu %zu\n", hash<double>()(1.5), hash<long double>()(1.5), hash<int>()(-1));
}
