// The everyday operations call a key's hash and `==` as often as g++'s do, and in the same order.
#include <cstdio>
#include <list>
#include <unordered_map>
#include <unordered_set>

struct Key {
    int value;
    Key(int value) : value(value) {}
    Key(const Key& other) : value(other.value) { std::printf("copy%d ", value); }
    bool operator==(const Key& other) const { return std::printf("%d=%d ", value, other.value), value == other.value; }
};

template <bool IsQuick> struct Hash {
    size_t operator()(const Key& key) const noexcept(IsQuick) { return std::printf("#%d ", key.value), key.value % 3; }
};

template <class Table, class Add> void exercise(Add add) {
    Table table;
    std::printf("%zu%zu ", table.count(1), table.erase(1));
    for (int value : {1, 2, 4, 1}) add(table, Key(value));
    for (int value : {1, 4, 7}) std::printf("%d%zu ", table.find(value) != table.end(), table.count(value));
    std::printf("%zu ", table.bucket_size(1));
    std::printf("%zu\n", table.erase(2));
}

int main() {
    auto insert = [](auto& table, const Key& key) { table.insert(key); };
    exercise<std::unordered_set<Key, Hash<true>>>(insert);
    exercise<std::unordered_multiset<Key, Hash<false>>>(insert);
    exercise<std::unordered_map<Key, int, Hash<false>>>([](auto& table, const Key& key) { ++table[key]; });
    std::printf("%d\n", std::list<Key>{1, 2} == std::list<Key>{1});
}
// varies: how often a key is hashed
