// The place of a call, overflow checks on mixed types, mathematics in constant expressions, and breakpoints.
#include <cmath>
#include <csignal>
#include <cstdio>
#include <cstring>

void log(int line = __builtin_LINE(), const char* caller = __builtin_FUNCTION(), const char* file = __builtin_FILE()) {
    std::printf("%s:%d %d\n", caller, line, std::strcmp(file, __FILE__));
}
struct Widget {
    Widget() { log(); }
};

template <class Result, class Left, class Right> void check(Left left, Right right) {
    Result sum, difference, product;
    bool flags[] = {__builtin_add_overflow(left, right, &sum), __builtin_sub_overflow(left, right, &difference),
                    __builtin_mul_overflow(left, right, &product)};
    std::printf("%d %ld, %d %ld, %d %ld\n", flags[0], long(sum), flags[1], long(difference), flags[2], long(product));
}

static_assert(std::lround(2.5) == 3 && std::llround(-2.5f) == -3);
static_assert(std::ldexp(3.0, 4) == 48 && std::ldexp(1.0f, -2) == 0.25f && std::scalbn(1, 10) == 1024);
static_assert(std::signbit(-0.0) && !std::signbit(1.0f) && std::fdim(5.0, 3.0) == 2);

int main() {
    log();
    Widget widget;
    std::printf("%d\n", __builtin_LINE());

    check<unsigned>(-1, 2u);
    check<char>(100, 27L);
    check<long>(~0UL, -1);
    check<unsigned long>(~0UL, -1L);
    check<int>(~0UL, ~0UL);

    std::signal(SIGTRAP, [](int) { std::puts("trapped"); });
    __asm__("int $3\n" : :);
}
