// An inline definition with `gnu_inline` is never emitted, so an address is that of the library's function.
#include <cstdio>
extern "C" inline __attribute__((gnu_inline)) int ffs(int) noexcept { return -1; }
extern "C" inline __attribute__((gnu_inline, always_inline)) int only_inline(int n) { return n + 1; }
int (*volatile first_set)(int) = ffs;
int main() { std::printf("%d %d\n", first_set(8), only_inline(1)); }
