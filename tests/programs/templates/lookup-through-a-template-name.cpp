// A function template that is passed by name brings the namespaces of its signature and of its arguments.
#include <cstdio>

namespace pipes {
struct Tag {
    template <class Left, class T> friend int operator|(Left left, T (*make)(Tag)) { return left + make({}); }
};
} // namespace pipes

namespace units {
struct Metre {};
int apply(int (*function)()) { return 2 * function(); }
} // namespace units

template <class T> T seven(pipes::Tag) { return 7; }
template <class T> int size() { return sizeof(T); }
struct Start {
    operator int() const { return 1; }
};

int main() { std::printf("%d %d\n", Start() | seven<int>, apply(size<units::Metre>)); }
