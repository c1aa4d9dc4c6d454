// Bit-fields where an ordinary lvalue would need an address, and their promotions as g++ makes them.
#include <cstdio>
#include <initializer_list>

struct Flags {
    unsigned low : 5, high : 7;
    int sign : 4;
    unsigned whole;
};

int step(const char* name, int value) { return std::printf("%s ", name), value; }

int main() {
    Flags flags{1, 2, -3, 4};
    auto& [low, high, sign, whole] = flags;
    const auto& [seen_low, seen_high, seen_sign, seen_whole] = flags;
    auto [own_low, own_high, own_sign, own_whole] = flags;
    low = 35, high += 3, --sign, own_low = 9;
    std::printf("%u %u %d %u %u\n", flags.low, seen_high, seen_sign, own_low, own_high);

    for (bool first : {true, false}) {
        (step("choice", first) ? flags.low : flags.high) = step("value", 100);
        (first ? flags.whole : flags.low) += 30;
        unsigned old = (first ? flags.high : !first ? flags.low : flags.whole)++;
        const unsigned& copy = first ? flags.low : flags.high;
        flags.low ^= 1;
        std::printf("%u %u %u %u %u\n", flags.low, flags.high, flags.whole, old, copy);
        std::printf("%d %d %d %d\n", (first ? flags.low : 1) - 200 < 0, (first ? flags.low : flags.high) - 200 < 0,
                    flags.low++ - 200 < 0, (0, flags.high) - 200 < 0);
    }
}
