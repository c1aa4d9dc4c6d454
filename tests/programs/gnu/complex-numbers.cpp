#include <complex.h>
#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <typeinfo>

typedef __complex__ double Complex;
typedef _Complex float Quad __attribute__((mode(TC)));

template <class T> void show(T z) { std::printf("%La %La\n", (long double)__real__ z, (long double)__imag__ z); }

struct Holder {
    char tag;
    float _Complex value;
    constexpr Holder(float real, float imaginary) : tag(1), value{real, imaginary} {}
};

constexpr Complex polynomial(Complex z) {
    Complex result = 1;
    result *= z;
    result += 2.0;
    result -= 0.25j;
    return result * z / (1 - z) - ~z;
}

constexpr Complex folded = polynomial(Complex{1.5, 2});
constexpr Holder holder(3, 4);
static_assert(__imag__ holder.value == 4 && holder.value != 3 && holder.value && !Complex(), "");
Complex table[3] = {1, {2, 3}, 4.0j};
_Complex long double wide = 1 + 2.0Lj;

template <class T> __attribute__((noinline)) T pass(int, T z, double, T w) { return z * w - w / z; }

template <class T> void exercise(T z, T w) {
    std::printf("%s %zu %zu\n", typeid(T).name(), sizeof(T), alignof(T));
    show(z + w), show(z - 2), show(2 - z), show(z * w), show(3 * z), show(z / w), show(z / 2), show(50 / w);
    show(-z), show(~z), show(pass(0, z, 0, w));
    T copy = z;
    copy *= w, copy += 1, copy /= 2;
    show(copy++), show(--copy);
    __real__ copy = __imag__ w;
    show(z == w ? z : copy);
    std::printf("%d %d %d\n", z != w, !z, copy == copy);
}

Complex sum(int count, ...) {
    va_list list;
    va_start(list, count);
    Complex total{};
    while (count--) total += va_arg(list, Complex);
    va_end(list);
    return total;
}

const char* kind(double) { return "real"; }
const char* kind(Complex) { return "complex"; }

int main() {
    exercise<float _Complex>({3, 4}, {1, -2});
    exercise<Complex>({3, 4}, {0.1, -2});
    exercise<_Complex long double>({3, 4}, {0.1L, -2});
    exercise<Quad>({3, 4}, {0.1, -2});
    exercise<_Complex int>({30, 47}, {3, -7});
    show(folded), show(holder.value), show(table[1] + table[2]), show(wide), show(sum(5, table[0], table[1], folded, folded, table[2]));
    volatile double infinity = __builtin_inf(), zero = -0.0;
    show(Complex{infinity, infinity} * Complex{1, 0} == Complex{infinity, infinity});
    show(Complex{1, zero} + 1.0), show(Complex{infinity, 1} * 2.0);
    show(csqrt(table[0] - 5)), show(__builtin_cexpl(wide - wide)), show(__builtin_conjf(holder.value));
    std::printf("%g %s %s\n", __builtin_cabs(holder.value), kind(1.5f), kind(holder.value));
    try {
        throw wide;
    } catch (_Complex long double caught) {
        show(caught);
    }
}
