// __int128, bit-fields that cross words, the bit-counting built-ins and checked arithmetic.
#include <stdio.h>

void show(unsigned __int128 x) { printf("%016lx%016lx\n", (unsigned long)(x >> 64), (unsigned long)x); }
__int128 spilled(int, int, int, int, int, __int128 wide, int last) { return wide * last; }

struct __attribute__((packed)) Bits { unsigned low : 3; long wide : 63; int small : 5; bool flag : 1; };

int main() {
    volatile long seed = -123456789012345;
    __int128 x = (__int128)seed * seed * -1000;
    show(x); show(x / 77); show(x % 1000003); show((unsigned __int128)x / 9); show(x >> 70); show(x << 9);
    show(spilled(0, 0, 0, 0, 0, x, 3));
    printf("%g %g %d\n", (double)x, (float)(unsigned __int128)x, (__int128)1e30 > -x);
    switch (x) { case 0: puts("zero"); break; default: puts("other"); }

    Bits bits = {5, seed, -7, true};
    bits.wide -= 5;
    printf("%d ", bits.small = 17);
    bits.low += 4;
    printf("%u %ld %d %d\n", bits.low, (long)bits.wide, bits.small, bits.flag);

    unsigned word = (unsigned)seed;
    printf("%d %d %d %x\n", __builtin_clz(word), __builtin_ctzl(seed * 8), __builtin_popcountl(seed), __builtin_bswap32(word));
    int sum;
    bool overflowed = __builtin_add_overflow(2147483647, (int)(word & 7) + 1, &sum);
    printf("%d %d\n", overflowed, sum);
}
