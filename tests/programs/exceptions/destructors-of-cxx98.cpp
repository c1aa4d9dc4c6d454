// flags: -std=c++98
// Before C++11 a destructor may throw without saying so.
#include <cstdio>

struct Base {
    virtual ~Base() { throw 1; }
};
struct Derived : Base {
    ~Derived() { std::puts("derived"); }
};
struct Holder {
    Derived part;
};

int main() {
    try {
        Holder holder;
    } catch (int) {
        std::puts("caught");
    }
}
