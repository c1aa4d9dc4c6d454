// The assignment that the compiler writes overrides a virtual one with the same parameter.
#include <cstdio>

struct Derived;
struct Base {
    virtual Base& operator=(const Derived&) { return std::puts("Base from Derived"), *this; }
    Base& operator=(const Base&) { return std::puts("Base from Base"), *this; }
};
struct Derived : Base {
    int value = 0;
};

int main() {
    Derived target, source;
    source.value = 4;
    Base& base = target;
    base = source;
    std::printf("%d\n", target.value);
}
