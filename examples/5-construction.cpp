// Chapter 5, Semantics of Construction, Destruction, and Copy: an object changes its type while it is built.
#include <cstdio>

struct Part {
    int id;
    Part(int id) : id(id) { test(); }
    virtual ~Part() { test(); }
    virtual void test() { std::puts("a part"); }
};

struct Motor : virtual Part {
    char phase = 'A';
    Motor() : Part(1) { test(); }
    void test() override { std::puts("a motor"); }
};

struct Valve : virtual Part {
    double bar = 2.5;
    Valve() : Part(2) {}
    virtual void open() {}
};

struct Pump : Motor, Valve {
    int rate = 0;
    Pump() : Part(3) { test(); }
    void open() override { rate = id; }
    void test() override { std::puts("a pump"); }
};

int main() {
    Pump pump;
    Valve& valve = pump;
    valve.open();
    std::printf("rate %d\n", pump.rate);
}
