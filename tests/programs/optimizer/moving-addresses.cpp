// Addresses that follow a loop's counter, with every kind of index, step and way round the loop.
#include <cstdio>
#define APART __attribute__((noinline))

struct Triple {
    int first, second, third;
};
int cells[200], grid[7][9];
Triple triples[20];

APART long strides(const int* base, int width, int row, int rounds) {
    long sum = 0;
    for (int k = 1; k < rounds; ++k) sum = sum * 3 + base[row * width + k] - base[(k + 1) * width - row] + base[k - 1];
    for (int k = rounds; k > 0; k -= 2) sum = sum * 3 + base[width * (rounds - k)] + base[50 - k * 3 + row];
    for (unsigned long k = rounds; k-- > 0;) sum = sum * 3 + base[k * width + 2] + base[k * k];
    return sum;
}

APART int columns(int column, int rounds) {
    int sum = 0, k = 0;
    while (k < rounds && triples[k + column].first < 60) {
        if (grid[k][column] % 2 && ++sum % 2) continue;
        sum += grid[k][column] + triples[2 * k].third + grid[column][k + 1];
        ++k;
    }
    return sum;
}

APART int narrow_indices(const int* base, unsigned start, int rounds) {
    int sum = 0;
    for (int k = 0; k < rounds; ++k)
        sum = sum * 2 + base[(start + k) % 7] + base[static_cast<unsigned char>(254 + k) % 200];
    for (int k = 2; k < rounds; ++k) sum += base[start + k];
    for (unsigned char k = 254; k != rounds; ++k) sum += k < 100 ? base[k * 2] : 1;
    return sum;
}

APART int changing(const int* base, int width, int zero, int rounds) {
    int sum = 0;
    for (int k = 0; k < rounds; ++k) {
        sum += base[k * width++] + (zero ? base[k + width / zero] + base[k + rounds / zero] : 0);
        if (sum % 3 == 0) ++base;
    }
    return sum;
}

int main(int count, char**) {
    for (int i = 0; i < 200; ++i) cells[i] = grid[i % 7][i % 9] = i * i % 101;
    for (int i = 0; i < 20; ++i) triples[i] = {i * 7, 0, i + count};
    std::printf("%ld %d\n", strides(cells, 10, 3, 6 + count), columns(2, 5 + count));
    std::printf("%d %d\n", narrow_indices(cells, -2u, 5 + count), changing(cells, 4, count - 1, 6 + count));
}
