// vector, deque and list make the same copies and moves as g++'s, in the same order.
#include "transcript.h"
#include <deque>
#include <list>
#include <vector>

template <class Sequence> auto somewhere(Sequence& sequence) {
    return std::next(sequence.begin(), below(sequence.size() + 1));
}

template <class Sequence> void common_step(Sequence& a, Sequence& b, int operation) {
    typename Sequence::value_type value(below(1000));
    auto position = somewhere(a);
    int count = below(9), number = below(1000);
    auto offset = [&](auto found) { note("at", std::distance(a.begin(), found)); };
    switch (operation) {
    case 0: return a.push_back(value);
    case 1: return a.push_back(std::move(value));
    case 2: return note_element(a.emplace_back(number));
    case 3: return offset(a.insert(position, value));
    case 4: return offset(a.insert(position, std::move(value)));
    case 5: return offset(a.emplace(position, number));
    case 6: return offset(a.insert(position, count + 1, value));
    case 7: return a.size() < 400 && !b.empty() ? offset(a.insert(position, b.begin(), b.end())) : a.clear();
    case 8: return offset(a.insert(position, {value, value}));
    case 9: return position == a.end() ? void() : offset(a.erase(position));
    case 10: return offset(a.erase(position, std::next(position, below(std::distance(position, a.end()) + 1))));
    case 11: return a.empty() ? void() : a.pop_back();
    case 12: return a.resize(below(a.size() + 20));
    case 13: return a.resize(below(a.size() + 20), value);
    case 14: return b.assign(count * 3, value);
    case 15: return b.assign(position, a.end());
    case 16: return void(b = a);
    case 17: return void(b = Sequence(count));
    case 18: return void(b = {value, value, value});
    case 19: return swap(a, b);
    case 20: return note_all(Sequence(a));
    case 21: return note("order", (a == b) + 2 * (a < b) + 4 * (a >= b));
    case 22: return a.empty() ? void() : offset(a.insert(position, a.back()));
    }
}

template <class T> void own_step(std::vector<T>& a, std::vector<T>&, int operation) {
    if (operation == 0) a.reserve(below(a.size() + 50));
    if (operation == 1) a.shrink_to_fit();
    if (!a.empty()) note_element(a.at(below(a.size())));
    note("capacity", a.capacity());
}

template <class Sequence> void front_step(Sequence& a, int operation) {
    if (operation == 0 && !a.empty()) a.pop_front();
    for (int count = operation == 1 ? below(150) : 0; count; --count) a.emplace_front(count);
}

template <class T> void own_step(std::deque<T>& a, std::deque<T>&, int operation) {
    front_step(a, operation);
    if (!a.empty()) note_element(a[below(a.size())]), note_element(a.rbegin()[below(a.size())]);
}

template <class T> void own_step(std::list<T>& a, std::list<T>& b, int operation) {
    front_step(a, operation);
    auto position = somewhere(a);
    if (operation == 2) a.sort(), b.sort(), a.merge(b);
    if (operation == 3) a.unique(), b.reverse();
    if (operation == 4) a.splice(position, b, somewhere(b), b.end());
    if (operation == 5 && !a.empty()) a.splice(position, a, a.begin()), a.remove(a.back());
    if (!a.empty()) note_element(*a.rbegin());
}

template <class Sequence> void exercise(const char* title) {
    {
        Sequence a, b;
        for (int step = 0; step < 3000; ++step) {
            int operation = below(29);
            note("operation", operation);
            if (operation < 23) common_step(a, b, operation);
            else own_step(a, b, operation - 23);
            note("size", a.size()), note_all(a), note_all(b);
        }
    }
    report(title);
}

int main() {
    exercise<std::vector<int>>("vector of int");
    exercise<std::vector<Element<true>>>("vector, moving");
    exercise<std::vector<Element<false>>>("vector, copying");
    exercise<std::deque<int>>("deque of int");
    exercise<std::deque<Element<true>>>("deque");
    exercise<std::list<Element<true>>>("list");
}
// varies: how often elements are moved
