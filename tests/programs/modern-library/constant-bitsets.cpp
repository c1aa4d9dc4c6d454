// flags: -std=c++23
// lean only: libstdc++ 12's is not constexpr.
#include <bitset>
#include <cstdio>

constexpr std::bitset<70> primes() {
    std::bitset<70> marks;
    marks.set().reset(0)[1] = false;
    for (int n = 2; n < 70; ++n)
        for (int multiple = 2 * n; multiple < 70; multiple += n) marks.reset(multiple);
    return marks;
}
static_assert(primes().count() == 19 && primes().test(67) && (primes() >> 60).to_ulong() == 130);
static_assert((std::bitset<4>("0110") << 1 | std::bitset<4>(1)) == ~std::bitset<4>(2));
static_assert(std::bitset<3>(5).to_string() == "101");

int main() { std::printf("%zu\n", primes().count()); }
