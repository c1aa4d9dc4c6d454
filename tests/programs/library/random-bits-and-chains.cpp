// vector<bool>, forward_list and the adaptors behave as g++'s.
#include "transcript.h"
#include <forward_list>
#include <queue>
#include <stack>
#include <vector>

using Item = Element<true>;

void bits_step(std::vector<bool>& a, std::vector<bool>& b) {
    bool value = below(2);
    int index = below(a.size() + 1), count = below(100), operation = below(11);
    note("operation", operation);
    switch (operation) {
    case 0: return a.push_back(value);
    case 1: return void(a.insert(a.begin() + index, value));
    case 2: return void(a.insert(a.begin() + index, count, value));
    case 3: return void(a.insert(a.begin() + index, b.begin(), b.begin() + b.size() / 2));
    case 4: return void(a.erase(a.begin() + index / 2, a.begin() + index));
    case 5: return a.resize(index + count, value);
    case 6: return a.flip();
    case 7: return a.swap(b);
    case 8: return void(b = std::vector<bool>(a));
    case 9: return a.empty() ? void() : swap(a.front(), a[index / 2]);
    case 10: return note("hash", std::hash<std::vector<bool>>()(a) + (a < b));
    }
}

void chain_step(std::forward_list<Item>& a, std::forward_list<Item>& b) {
    Item value(below(300));
    auto position = std::next(a.before_begin(), below(std::distance(a.begin(), a.end()) + 1));
    int count = below(12), operation = below(12);
    note("operation", operation);
    switch (operation) {
    case 0: return a.push_front(value);
    case 1: return note_element(*a.insert_after(position, count + 1, value));
    case 2: return void(a.insert_after(position, b.begin(), b.end()));
    case 3: return std::next(position) == a.end() ? void() : void(a.erase_after(position));
    case 4: return a.resize(count * 4);
    case 5: return a.sort(), b.sort(), a.merge(b);
    case 6: return a.reverse();
    case 7: return a.splice_after(position, b);
    case 8: return b.empty() ? void() : a.splice_after(position, b, b.before_begin());
    case 9: return void(b = a);
    case 10: return b.assign(count, value);
    case 11: return a.swap(b);
    }
}

void adaptors() {
    std::priority_queue<Item> heap;
    std::queue<Item> queue;
    std::stack<Item> stack;
    for (int step = 0; step < 3000; ++step) {
        if (heap.empty() || below(5) < 3) {
            Item value(below(300));
            heap.push(value), queue.push(value), stack.emplace(value.value);
        } else {
            note_element(heap.top()), note_element(queue.front()), note_element(stack.top());
            heap.pop(), queue.pop(), stack.pop();
        }
    }
}

template <class Container> void exercise(void (*step)(Container&, Container&)) {
    Container a, b;
    for (int count = 0; count < 2000; ++count) step(a, b), note_all(a), note_all(b);
}

int main() {
    exercise(bits_step), report("vector<bool>");
    exercise(chain_step), report("forward_list");
    adaptors(), report("adaptors");

    std::vector<bool> growing;
    for (int count = 0; count < 300; ++count)
        if (growing.push_back(true); growing.size() % 64 == 1)
            std::printf("%zu bits in %zu\n", growing.size(), growing.capacity());
}
