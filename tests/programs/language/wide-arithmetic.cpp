// `__int128` and `long double`, at compile time and at run time.
#include <cmath>
#include <cstdio>
#include <limits>

using Wide = unsigned __int128;
void print(Wide n) { if (n > 9) print(n / 10); std::putchar('0' + int(n % 10)); }
void line(__int128 n) { if (n < 0) std::putchar('-'); print(n < 0 ? -Wide(n) : n); std::puts(""); }
template <class T> constexpr T power(T base, int exponent) { return exponent ? (exponent & 1 ? base : 1) * (exponent > 1 ? power(base * base, exponent / 2) : 1) : 1; }
constexpr unsigned long multiply_mod(unsigned long a, unsigned long b, unsigned long m) { return Wide(a) * b % m; }
struct Mixed { char tag; __int128 big; long double real; };
Mixed twice(int, Mixed m) { return {m.tag, m.big << 1, m.real * 2}; }
template <__int128 N> struct Huge { static constexpr __int128 value = N; };

int main() {
    constexpr __int128 folded = power<__int128>(-3, 71);
    volatile int exponent = 71;
    line(folded);
    line(power<__int128>(-3, exponent) / 1000000007 % (__int128(1) << 70));
    line(folded >> exponent);
    line(Huge<-5>::value * folded);
    print(~Wide(0)), std::puts("");
    static_assert(multiply_mod(~0ul, ~0ul - 1, 1000000000000000003) == Wide(~0ul) * (~0ul - 1) % 1000000000000000003);
    std::printf("%lu %g %d\n", multiply_mod(~0ul, exponent, 1ul << 63 | 1), double(folded), folded < exponent);
    line(__int128(1e30));

    constexpr long double third = 1.0L / 3;
    long double sum = 0;
    for (int n = 1; n <= exponent; n++) sum += 1.0L / n / n;
    std::printf("%.20Lf %.20Lf %.20Lf\n", third, sum, std::sqrt(sum));
    std::printf("%d %d %lu %Lg\n", third == 1.0 / 3, 1 + std::numeric_limits<long double>::epsilon() > 1, (unsigned long)(sum * 1e19L), -power(10.0L, 4000));
    Mixed m = twice(0, {'m', folded, sum});
    line(m.big);
    std::printf("%zu %zu %.5Lf\n", sizeof m, alignof(Mixed), m.real--);
}
