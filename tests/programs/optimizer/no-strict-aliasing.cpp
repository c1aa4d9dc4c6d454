// flags: -fno-strict-aliasing
#include <cstdio>

struct Range {
    int limit;
};

__attribute__((noinline)) int rounds(const Range* range, short* half) {
    int count = 0;
    for (; count < range->limit; ++count) *half = 3;
    return count;
}

int main() {
    Range range{9};
    std::printf("%d\n", rounds(&range, reinterpret_cast<short*>(&range)));
}
