// flags: -std=c++20
// In `T(x)`, a constructor that takes `x` itself beats `x.operator T()`; and layouts are as in C++17.
#include <cstdio>

struct Source;
struct Target {
    Target() {}
    Target(const Source&) { std::puts("constructor"); }
};
struct Source {
    operator Target() { return std::puts("conversion"), Target(); }
};

struct Defaulted {
    Defaulted() = default;
    int number;
    char letter;
};
struct Extended : Defaulted { char more; };

int main() {
    Source source;
    Target direct(source), copied = source;
    std::printf("%zu %d\n", sizeof(Extended), __is_aggregate(Defaulted));
}
