// Exceptions on paths that the optimiser rearranges.
#include <cstdio>
#include <cstdlib>
#include <exception>

[[noreturn, gnu::noinline]] void fail() { throw 1; }

inline void advance(int& position, int& level) {
    try {
        if (++position % 2) {
            level += 10;
            fail();
        }
    } catch (int) {
    }
}

[[gnu::noinline]] int catches_in_its_step(int rounds) {
    int sum = 0, levels[4] = {};
    for (int i = 0; i < rounds; advance(i, levels[1])) {
        if (i == 2) continue;
        sum = 3 * sum + levels[1];
    }
    return sum + levels[rounds % 4];
}

[[gnu::noinline]] int throws_before_dividing(int n) {
    if (n < 0) fail();
    int rest = throws_before_dividing(n - 1);
    return rest + 100 / n;
}

void recurses_through_noexcept(int n);
inline void quietly(int n) noexcept { recurses_through_noexcept(n); }
void recurses_through_noexcept(int n) {
    if (n == 0) fail();
    quietly(n - 1);
}

int main() {
    std::printf("%d\n", catches_in_its_step(6));
    std::set_terminate([] {
        std::puts("terminated");
        std::exit(0);
    });
    try {
        throws_before_dividing(3);
    } catch (int) {
        std::puts("no division");
    }
    try {
        recurses_through_noexcept(3);
    } catch (int) {
        std::puts("escaped");
    }
}
