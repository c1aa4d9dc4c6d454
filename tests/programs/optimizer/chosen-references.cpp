// A reference that one of two operands gives is read as a choice of values, and only the chosen one may be touched.
#include <algorithm>
#include <cstdio>

__attribute__((noinline)) int through(const int* maybe, int fallback) { return *(maybe ? maybe : &fallback); }

__attribute__((noinline)) int after_change(int first, int second) {
    const int& greater = std::max(first, second);
    first += 100;
    return greater;
}

int main(int count, char**) {
    int cells[] = {4, count, 9};
    for (int i = 1; i < 2 + count; ++i) cells[i] = std::max(cells[i], cells[i - 1] + 2) - std::min(i, cells[0]);
    double zero = count - 1, unknown = zero / zero;
    std::printf("%d %d %d %d\n", cells[1], cells[2], through(nullptr, 7), through(cells, 7));
    std::printf("%d %d\n", after_change(count, 2), after_change(2, count));
    std::printf("%g %g %g %g\n", std::min(zero, -zero), std::max(-zero, zero), std::min(zero, unknown),
                std::max(zero, unknown));
}
