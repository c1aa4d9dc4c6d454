// Throwing through frames that have destructors, and catching by a base class.
#include <cstdio>
#include <stdexcept>

unsigned long long unwound = 0;

struct Guard {
    int depth;
    ~Guard() { unwound += depth; }
};

int descend(int depth, int round) {
    Guard guard{depth};
    if (depth > 0) return descend(depth - 1, round) + 1;
    if (round % 2) throw std::out_of_range("odd");
    if (round % 3) throw round;
    return 0;
}

int main() {
    unsigned long long total = 0;
    for (int round = 0; round < 60000; ++round) {
        try {
            total += descend(round % 5, round);
        } catch (const std::exception& error) {
            total += error.what()[0];
        } catch (int value) {
            total += value;
        }
    }
    std::printf("%llu %llu\n", total, unwound);
}
