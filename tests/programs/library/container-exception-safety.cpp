// Whichever copy throws, an insertion leaves the container as it was, and no element leaks.
#include <cstdio>
#include <deque>
#include <list>
#include <map>
#include <unordered_map>
#include <vector>

int alive = 0, copies_left = -1;

struct Fragile {
    int value;
    Fragile(int value) : value(value) { ++alive; }
    Fragile(const Fragile& other) : value(other.value) {
        if (copies_left-- == 0) throw value;
        ++alive;
    }
    Fragile& operator=(const Fragile&) = default;
    ~Fragile() { --alive; }
    bool operator==(const Fragile& other) const { return value == other.value; }
};

template <class Container, class Action> void check(const char* title, const Container& original, Action action) {
    int failures = 0, changed = 0, before = alive;
    for (bool done = false; !done;) {
        Container container = original;
        try {
            copies_left = failures;
            action(container);
            done = true;
        } catch (int) {
            ++failures;
            changed += container != original;
        }
        copies_left = -1;
    }
    std::printf("%s: %d failures, %d changed it, %d leaked\n", title, failures, changed, alive - before);
}

int main() {
    Fragile extra(9);
    auto copy = [](auto& container) { auto second = container; };
    std::vector<Fragile> vector{1, 2, 3};
    check("vector copy", vector, copy);
    check("vector push_back", vector, [&](auto& c) { c.push_back(extra); });
    check("vector reserve", vector, [](auto& c) { c.reserve(10); });
    check("vector resize", vector, [&](auto& c) { c.resize(6, extra); });
    check("vector insert", vector, [&](auto& c) { c.insert(c.begin() + 1, vector.begin(), vector.end()); });
    std::deque<Fragile> deque(127, extra);
    check("deque copy", deque, copy);
    check("deque push_back", deque, [&](auto& c) { c.push_back(extra); });
    check("deque push_front", deque, [&](auto& c) { c.push_front(extra); });
    check("deque insert at the front", deque, [&](auto& c) { c.insert(c.begin(), 200, extra); });
    check("deque insert at the back", deque, [&](auto& c) { c.insert(c.end(), 200, extra); });
    check("list insert", std::list<Fragile>{1, 2}, [&](auto& c) { c.insert(++c.begin(), 3, extra); });
    std::map<int, Fragile> map{{1, 1}, {2, 2}, {3, 3}, {4, 4}};
    check("map copy", map, copy);
    check("map emplace", map, [&](auto& c) { c.emplace(5, extra); });
    std::unordered_map<int, Fragile> table(map.begin(), map.end());
    check("unordered_map copy", table, copy);
    check("unordered_map emplace", table, [&](auto& c) { c.emplace(5, extra); });
}
