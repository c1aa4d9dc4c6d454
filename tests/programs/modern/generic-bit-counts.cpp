// not g++: these came with GCC 14, and GCC 16's <random> uses them without asking
#include <cstdio>

static_assert(__builtin_clzg(1ul) == 63 && __builtin_popcountg(sizeof(int)) == 1);

int main(int count, char **) {
    unsigned char byte = 12 * count;
    std::printf("%d %d %d\n", __builtin_clzg(byte), __builtin_ctzg(byte), __builtin_popcountg(byte));
}
