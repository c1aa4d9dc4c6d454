#include <cstdarg>
#include <cstdio>
#include <stdlib.h>
#include <typeinfo>

extern "C" int strfromf128(char*, size_t, const char*, _Float128) noexcept;

void show(__float128 value) {
    char text[64];
    strfromf128(text, sizeof text, "%.34g", value);
    std::puts(text);
}

struct Boxed { __float128 value; };
__attribute__((noinline)) Boxed twice(Boxed box) { return {box.value * 2}; }

__float128 sum(int count, ...) {
    va_list list;
    va_start(list, count);
    _Float128 total = 0;
    while (count--) total += va_arg(list, __float128);
    va_end(list);
    return total;
}

constexpr __float128 third = 1 / 3.0Q;
static_assert(third > 1 / 3.0 && third * 3 == 1 && sizeof third == 16, "");
__float128 table[] = {0.1q, -2, 1e4000L};

int main() {
    volatile __float128 x = third, nan = __builtin_nanq("");
    show(x + 1), show(x - 1), show(-x * x), show(2 / x), show(twice({x}).value), show(table[0]), show(table[2]);
    show(sum(10, x, x, x, x, x, x, x, x, x, table[1]));
    show(__builtin_sqrtf128(x)), show(__builtin_fabsq(-x)), show(__builtin_infq());
    volatile unsigned long large = -1;
    volatile float single = 0.1f;
    volatile long double extended = 0.1L;
    show(large), show(short(large)), show(single), show(single + 0.0), show(extended);
    std::printf("%a %a %La %d %lu\n", float(x), double(x), (long double)x, int(-100 * x), (unsigned long)(x * large));
    std::printf("%d%d%d%d%d%d ", x < 1, x <= x, x > 1, x >= 1, x == x, x != x);
    std::printf("%d%d%d%d%d%d ", nan < 1, nan <= x, nan > 1, nan >= 1, nan == nan, nan != nan);
    std::printf("%d %d %s\n", bool(x), __builtin_isnan(nan), typeid(x + extended).name());
}
