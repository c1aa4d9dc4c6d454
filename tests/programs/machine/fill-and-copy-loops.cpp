// Loops that fill or copy arrays, with bounds and overlaps that a library call must not get wrong.
#include <stdio.h>

int first[40], second[40], limit = 30;

void show(const char* title) {
    unsigned hash = 0;
    for (int i = 0; i < 40; ++i) hash = hash * 31 + first[i] * 7 + second[i];
    printf("%s %u\n", title, hash);
    for (int i = 0; i < 40; ++i) first[i] = i + 1, second[i] = -i;
}

__attribute__((noinline)) int zero(int from, int to) {
    int i = from;
    for (; i < to; ++i) first[i] = 0;
    return i;
}
__attribute__((noinline)) void minusOne(int* at, int* end) { for (; at != end; ++at) *at = -1; }
__attribute__((noinline)) void copyAcross(unsigned long count) { for (unsigned long i = 0; i < count; ++i) second[i] = first[i]; }
__attribute__((noinline)) void smear(int* to, const int* from, int count) { for (int i = 0; i < count; ++i) to[i] = from[i]; }
__attribute__((noinline)) void paint(char* text, int count, char letter) { for (int i = -2; i < count; ++i) text[i] = letter; }
// The first store ends the loop when it hits the bound.
__attribute__((noinline)) void zeroToLimit(int* at) { for (int i = 0; i < limit; ++i) at[i] = 0; }

struct Counter { int count, *cursor; };
__attribute__((noinline)) void keep(Counter* counter) { counter->cursor = &counter->count; }

int main() {
    show("start");
    printf("%d %d\n", zero(3, 25), zero(9, 2));
    show("zero");
    minusOne(second + 5, second + 33);
    show("minus one");
    copyAcross(37);
    show("copy");
    smear(first + 1, first, 30);
    show("smear");
    char text[] = "0123456789";
    paint(text + 3, 4, 'x');
    zeroToLimit(&limit);
    printf("%s %d\n", text, limit);

    // The callee kept the address, so the count must be read anew in each round.
    Counter counter{5, nullptr};
    keep(&counter);
    int rounds = 0;
    for (; counter.count > 0; ++rounds) --*counter.cursor;
    printf("%d\n", rounds);
}
