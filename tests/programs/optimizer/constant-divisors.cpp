// Division by a constant becomes multiplication, and must give what division by a variable gives.
#include <cstdio>
using Word = unsigned long long;

template <Word Divisor> int mistakes() {
    volatile Word variable = Divisor;
    int count = 0;
    Word seed = Divisor;
    for (Word round = 0; round < 2000; ++round) {
        seed = seed * 6364136223846793005 + 1442695040888963407;
        Word multiple = (round ? seed : ~0ull) / variable * variable;
        const Word dividends[] = {seed, multiple, multiple - 1, round, ~round};
        for (Word dividend : dividends)
            count += dividend / Divisor != dividend / variable || dividend % Divisor != dividend % variable;
    }
    return count;
}

template <Word... Divisors> void check() { (std::printf("%llu: %d\n", Divisors, mistakes<Divisors>()), ...); }

int main(int count, char**) {
    check<6, 14, 28, 100, 1000, 3600, 1000000000, 1000000006, 1000000000000000000, 7ull << 61, ~0ull - 1>();
    double number = count * 0.1;
    std::printf("%a %a %a %a\n", number / 2, number / 3, number / -0.25, float(number) / 1024);
}
