// One defaulted <=> compares member by member, brings == with it, and serves for <, <=, > and >=.
// flags: -std=c++20
// show: lower --only Version --only main
// show: layout
#include <compare>
#include <iostream>

struct Version {
    int major, minor;
    auto operator<=>(const Version&) const = default;
};

int main() {
    Version old{1, 4}, current{2, 0};
    bool is_older = old < current;
    bool differs = old != current;
    std::cout << is_older << differs << '\n';
}
