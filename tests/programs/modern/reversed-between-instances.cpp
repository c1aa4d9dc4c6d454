// flags: -std=c++20
// C++20 finds this ambiguous with the other instance's operator reversed, but g++ keeps C++17's choice.
#include <cstdio>

template <class T> struct Box {
    Box() = default;
    template <class U> Box(const Box<U> &) {}
    bool operator==(const Box &) const { return sizeof(T) == 1; }
};

int main() { std::printf("%d %d\n", Box<char>() == Box<int>(), Box<int>() == Box<char>()); }
