// flags: -std=c++20
// Tests of what <=> gives are made on its operands, which may be unordered.
#include <compare>
#include <cstdio>
#include <limits>

struct Reading {
    double level;
    int place;
    auto operator<=>(const Reading&) const = default;
};

__attribute__((noinline)) void compare(const Reading& left, const Reading& right) {
    std::printf("%d%d%d%d%d ", left < right, left <= right, left > right, left >= right, (left <=> right) != 0);
}

__attribute__((noinline)) int signs(int first, int count) {
    int total = 0, sign = first < 0 ? -1 : first > 0 ? 1 : 0;
    for (int i = 0; i < count; ++i) {
        int step = first < i ? -200 : first == i ? 0 : 300;
        total = total * 3 + (unsigned char)step + (step > 0) + sign;
        sign = first == i ? 0 : first < i ? -1 : 1;
    }
    return total;
}

int main() {
    const Reading readings[] = {{-0.0, 1}, {0.0, 2}, {1, 0}, {std::numeric_limits<double>::quiet_NaN(), 1}};
    for (const Reading& left : readings) {
        for (const Reading& right : readings) compare(left, right);
        std::printf("%d\n", signs(left.place, 4));
    }
}
