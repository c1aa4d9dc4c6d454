// g++ settles these calls, with a warning, for the function whose worst conversion is the better one.
// flags: -w
#include <cstdio>

struct Number {
    Number(int) {}
    operator double() const { return 2.5; }
};

void pick(const int*, short) { std::puts("short"); }
void pick(int*, int) { std::puts("int"); }
void mix(long, long) { std::puts("longs"); }
void mix(int, Number) { std::puts("Number"); }

int main() {
    int cell = 0;
    pick(&cell, short(1));
    mix(1, 2);
}
