// An operand that is not chosen is not evaluated, however cheap it is.
#include <cfenv>
#include <cstdio>

__attribute__((noinline)) int clamp(double value, bool fits) { return fits ? int(value) : -1; }
__attribute__((noinline)) bool doubles_past(double value, double limit, bool asks) { return asks && value * 2 > limit; }

int main() {
    volatile float big = 1.5e19f;
    feenableexcept(FE_INVALID | FE_OVERFLOW);
    std::printf("%d %d %lu\n", clamp(1e30, false), doubles_past(1.7e308, 0, false), (unsigned long)big);
}
