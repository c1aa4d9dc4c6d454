// flags: -std=c++23
// lean only: libstdc++ 12's bitset is not constexpr
#include <bitset>
#include <cstdio>

constexpr std::bitset<100> primes() {
    std::bitset<100> sieve = ~std::bitset<100>("11");
    for (std::size_t factor = 2; factor < 10; ++factor)
        for (std::size_t multiple = 2 * factor; multiple < sieve.size(); multiple += factor) sieve[multiple] = false;
    return sieve;
}

constexpr auto twins = primes() & primes() >> 2;
static_assert(primes().count() == 25 && primes().test(97) && twins != primes());
static_assert((std::bitset<4>(5) << 1).flip(0).to_string() == "1011" && std::bitset<4>(9).to_ulong() == 9);

int main() { std::printf("%zu %ld\n", twins.count(), __cpp_lib_constexpr_bitset); }
