// x87 arithmetic, comparisons with NaN, every conversion, and long double in calls and records.
#include <math.h>
#include <stdio.h>

struct Wrapped { long double value; };
struct Mixed { char tag; long double value; };

long double weigh(int a, long double b, double c, long double d) { return a * b - c / d; }
Wrapped negate(Wrapped w) { return {-w.value}; }
Mixed halve(Mixed m) { m.value /= 2; return m; }

void compare(long double a, long double b) { printf("%d%d%d%d%d%d ", a < b, a <= b, a == b, a != b, a >= b, a > b); }

int main() {
    volatile long double third = 1.0L / 3;
    printf("%.20Lf %.20Lf\n", weigh(3, third, 0.5, 4), sqrtl(third));
    printf("%Lg %Lg\n", negate({2.5L}).value, halve({'x', 7}).value);
    compare(1, 2); compare(2, 2); compare(3, 2); compare(nanl(""), 2);
    volatile unsigned long big = 18446744073709551615ul;
    long double exact = big;
    printf("\n%Lf %lu %ld %d\n", exact, (unsigned long)(exact - 2), (long)(-exact / 4), (int)(third * 100));
    __int128 wide = (__int128)(exact * -4);
    printf("%Lf %.9f %.17f %d\n", (long double)wide, (float)third, (double)third, (bool)third);
    exact = 0.5f;
    exact++;
    exact *= 3;
    printf("%Lg\n", exact > 4 ? exact : third);
}
