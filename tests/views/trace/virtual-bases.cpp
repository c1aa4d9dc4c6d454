// show: run --trace
#include <cstdio>

struct Part { int id; Part(int id) : id(id) {} virtual void test() {} virtual ~Part() {} };
struct Motor : virtual Part { Motor() : Part(1) {} virtual void spin() {} };
struct Valve : virtual Part { Valve() : Part(2) {} virtual void open() {} };
struct Pump : Motor, Valve {
    Pump() : Part(3) {}
    void open() override { std::puts("open"); }
    void test() override {}
};

int main() {
    Pump pump;
    Valve* valve = &pump;
    valve->open();
    Part& part = *valve;
    part.test();
    dynamic_cast<Motor*>(valve)->spin();
}
