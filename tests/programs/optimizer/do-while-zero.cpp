// The last statement of a do { } while (0) copies a local that is declared inside it.
#include <cstdio>
#define SWAP(a, b) do { int t = a; a = b; b = t; } while (0)
__attribute__((noinline)) int swapped(int a) {
    int b = 5;
    SWAP(a, b);
    return a * 100 + b;
}
__attribute__((noinline)) int checked(const int *p, int k) {
    int result = -1;
    do {
        if (!p) break;
        int v = *p * k;
        if (v < 0) break;
        result = v;
    } while (false);
    return result;
}
int main(int argc, char **) {
    int v = 42;
    std::printf("%d %d\n", swapped(argc + 2), checked(&v, argc + 2));
}
