// Loops of a few known rounds, which are written out, and tests that a jump has settled.
#include <cmath>
#include <cstdio>

struct Vector {
    double parts[3];
    Vector operator*(double factor) const {
        Vector result = *this;
        for (double& part : result.parts) part *= factor;
        return result;
    }
    double length() const {
        double sum = 0;
        for (int i = 0; i < 3; ++i) sum += parts[i] * parts[i];
        return std::sqrt(sum);
    }
};

int neighbours(const int (*grid)[3]) {
    int sum = 0;
    for (int row = -1; row <= 1; ++row)
        for (int column = -1; column <= 1; ++column) {
            if (!row && !column) continue;
            sum = sum * 3 + grid[1 + row][1 + column];
        }
    return sum;
}

int stops_early(const int* cells, int wanted) {
    int i;
    for (i = 0; i < 4; ++i)
        if (cells[i] == wanted) break;
    return i;
}

int odd_counters(int seed) {
    for (unsigned char wrapping = 254; wrapping != 2; ++wrapping) seed = seed * 2 + wrapping;
    for (int bit = 1; bit < 100; bit *= 3) seed += bit;
    for (int skipping = 0; skipping < 6; ++skipping)
        if (seed++ % 2) ++skipping;
    int once = 9;
    do seed += once;
    while (++once < 5);
    for (int never = 3; never < 3; ++never) seed = 0;
    return seed + once;
}

bool has(const int* cells, int count, int wanted) {
    for (int i = 0; i < count; ++i)
        if (cells[i] == wanted) return true;
    return false;
}

int main(int count, char**) {
    const int grid[3][3] = {{1, 2, 0}, {2, 9, 1}, {0, count, 2}};
    const int cells[] = {5, 6, 7, 8 + count};
    std::printf("%g %d\n", (Vector{{2, 3, 6}} * (count / 2.0)).length(), neighbours(grid));
    std::printf("%d %d %d\n", stops_early(cells, 7), stops_early(cells, 8), odd_counters(count));
    float sum = 0.5f;
    for (int wanted = 4; wanted < 9 + count; ++wanted) {
        if (has(cells, 3 + count, wanted)) std::printf("%d ", wanted);
        for (int i = 0; i < wanted * count; ++i) sum = sum / 4 + i / 3.0f;
    }
    std::printf("%a\n", sum);
}
