#pragma GCC optimize("O3,unroll-loops", "no-strict-aliasing")
#pragma GCC target("popcnt")
#include <cstdio>
__attribute__((noinline, optimize("O2"))) int watch(int* whole, short* half, int rounds) {
    int sum = 0;
    for (int round = 0; round < rounds; ++round) { sum += *whole; ++*half; }
    return sum;
}
int main(int count, char**) { int n = 0; std::printf("%d\n", watch(&n, (short*)&n, 40 * count)); }
