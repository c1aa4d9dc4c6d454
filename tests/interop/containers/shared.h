// Containers and smart pointers made on one side are used, grown and destroyed on the other.
#include <any>
#include <deque>
#include <forward_list>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <unordered_map>
#include <variant>
#include <vector>

struct Store : std::enable_shared_from_this<Store> {
    std::vector<std::string> vector;
    std::vector<bool> bits;
    std::deque<int> deque;
    std::list<int> list;
    std::forward_list<int> chain;
    std::map<int, int> map;
    std::unordered_map<std::string, int> by_name;
    std::unordered_map<int, int> by_number;
    std::function<int(int)> function;
    std::vector<std::any> anything;
};

// Each side compiles its own copy, with its own library.
static inline void grow(Store& store, int first) {
    for (int number = first; number < first + 200; ++number) {
        store.vector.push_back(std::to_string(number));
        store.bits.push_back(number % 3);
        store.deque.push_front(number), store.deque.push_back(number);
        store.list.push_back(number), store.chain.push_front(number);
        store.map[number % 301] += number;
        store.by_name[std::to_string(number % 301)] += number;
        store.by_number[number % 301] += number;
    }
    store.anything.push_back(first), store.anything.push_back(std::to_string(first));
    store.function = [previous = store.function, first](int x) { return first + (previous ? previous(x) : x); };
}

std::shared_ptr<Store> make_store();
std::unique_ptr<Store> copy_and_grow(std::shared_ptr<Store> store);
std::tuple<char, int> as_tuple(std::pair<int, char> both);
std::optional<std::pair<int, int>> as_optional(std::variant<char, int> either);
