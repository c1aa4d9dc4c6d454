// An inherited constructor template takes a whole pack, and never stands in for a copy.
#include <cstdio>

struct Base {
    Base() = default;
    Base(const Base&) { std::puts("copied"); }
    template <class... Args> Base(Args&&... args) { std::printf("%zu arguments\n", sizeof...(args)); }
};
struct Middle : Base {
    using Base::Base;
};
struct Derived : Middle {
    using Middle::Middle;
};

int main() {
    Derived several(1, 'a', 2.0);
    Derived copy(several);
    Middle part(1);
    Middle other(part);
}
