// Places where C's own order of evaluation, promotions or const would differ from C++'s.
#include <cstdio>

int cells[2], turn;
int take_turn() { return turn++; }
int& cell(const char* word) { return std::puts(word), cells[0]; }
int value(const char* word) { return std::puts(word), 3; }

struct Bits {
    unsigned long wide : 40;
    unsigned narrow : 3, full : 32;
    int : 0;
    signed char tiny : 2;
};

struct Cache {
    mutable int hits = 0;
    int look() const { return ++hits; }
};

enum class Small : unsigned char { most = 255 };

int main() {
    cell("place") = value("value");
    cell("place") += value("value");
    cells[take_turn()] = turn;
    std::printf("%d %d\n", cells[0], cells[1]);
    int index = 0;
    cells[index++] = index;
    std::printf("%d\n", cells[0]);

    Bits bits = {0xffffffffff, 1, 1, -1};
    std::printf("%lx %d %d %d\n", bits.wide + 1, bits.narrow - 2 < 0, bits.full - 2 < 0, bits.tiny);
    const Cache cache;
    cache.look();
    std::printf("%d\n", cache.look());

    int big = 2000000000, minus = -1;
    unsigned one = 1;
    float third = 1.0f / 3;
    std::printf("%ld %ld %ld %lu\n", big + 1L * big, long(big) * 2, minus + long(one), minus + 0UL);
    std::printf("%d %.17g %.20Lg\n", int(Small::most) + 1, double(third) * third, 0.1L);
    std::printf("%d %ld %d\n", - -minus, 1L << 40, (-2147483647 - 1) < 0);
}
