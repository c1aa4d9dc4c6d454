// An explicit instantiation leaves out the members that are defaulted in the class, so each user defines them.
#include <cstdio>

struct Loud {
    Loud() {}
    Loud(const Loud &) { std::puts("copied"); }
    ~Loud() { std::puts("destroyed"); }
};
template <class T> struct Box {
    T value;
    Box() = default;
    Box(const Box &) = default;
    ~Box() = default;
};
extern template struct Box<Loud>;

int main() {
    Box<Loud> box, copy = box;
}
