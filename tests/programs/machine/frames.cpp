// Over-aligned locals, volatile, setjmp, alloca, variadic definitions and calls through pointers to them.
#include <alloca.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

struct alignas(128) Line { int value; };
bool isAligned(const void* address) { return (uintptr_t)address % 128 == 0; }
bool nest(int depth) {
    char padding = 1;
    Line line{depth};
    return isAligned(&line) && padding && (depth == 0 || nest(line.value - 1));
}

jmp_buf start;
void leap(int value) { longjmp(start, value); }
struct Triple { long a, b, c; };
Triple retry(int base) {
    volatile int attempts = 0;
    if (setjmp(start) < 3) leap(attempts = attempts + 1);
    return {base, attempts, base + attempts};
}

int scratch(int count) {
    int total = 0;
    for (int i = 1; i <= count; ++i) {
        char* text = (char*)alloca(i + 1);
        memset(text, 'x', i);
        text[i] = 0;
        total += strlen(text);
        if (total > 20) throw total;
    }
    return total;
}

struct Pair { int whole; double real; };
double total(int count, ...) {
    va_list list, copy;
    va_start(list, count);
    va_copy(copy, list);
    double sum = va_arg(copy, Pair).real;
    while (count--) {
        Pair pair = va_arg(list, Pair);
        sum += pair.whole * pair.real;
    }
    sum += va_arg(list, long double);
    va_end(copy);
    va_end(list);
    return sum;
}

// Its constant is spelled with the bytes of a function's last three instructions.
unsigned long disguised(unsigned long x) { return x ^ 0x11c35dec894822; }

int main() {
    printf("%lx\n", disguised(1));
    printf("%d %ld %d\n", nest(5), retry(10).c, scratch(4));
    try { scratch(9); } catch (int thrown) { printf("%d\n", thrown); }
    Pair p{2, 1.5};
    printf("%g\n", total(7, p, p, p, p, p, p, p, 0.25L));
    int (*volatile print)(const char*, ...) = printf;
    print("%d %g %d %d %d %d %d %g\n", 1, 2.5, 3, 4, 5, 6, 7, 8.5);
}
