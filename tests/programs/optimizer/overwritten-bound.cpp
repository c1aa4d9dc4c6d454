// A loop ends when it overwrites its own bound, even one so large that the bytes up to it cannot be counted.
#include <cstdio>

__attribute__((noinline)) unsigned long clear(unsigned long* cells, const unsigned long* bound) {
    unsigned long i = 0;
    for (; i < *bound; ++i) cells[i] = 0;
    return i;
}

__attribute__((noinline)) unsigned long shrink(unsigned long* cells, const unsigned long* bound) {
    unsigned long i = 0;
    for (; i < *bound; ++i) cells[i] &= 7;
    return i;
}

int main() {
    unsigned long cells[32] = {};
    cells[20] = 1UL << 61;
    std::printf("%lu\n", clear(cells, cells + 20));
    cells[20] = (1UL << 62) + 2;
    std::printf("%lu\n", shrink(cells, cells + 20));
}
