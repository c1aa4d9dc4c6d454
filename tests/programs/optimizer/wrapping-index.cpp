// flags: -fwrapv
#include <cstdio>

__attribute__((noinline)) int alternate(const int* cells, int half, int rounds) {
    int sum = 0;
    for (int k = 0; k < rounds; k += 2) sum = sum * 10 + cells[k * half + k];
    return sum;
}

int main() {
    const int cells[] = {1, 2, 3, 4, 5};
    std::printf("%d\n", alternate(cells, -2147483647 - 1, 5));
}
