#include <cstdarg>
#include <cstdio>
#include <typeinfo>

template <class T, int Size> struct Of { typedef T type __attribute__((vector_size(Size))); };
typedef int Ints __attribute__((vector_size(16)));
typedef unsigned __attribute__((vector_size(16))) Unsigneds;
using Floats = float __attribute__((vector_size(4 * sizeof(float))));
using Pair [[gnu::vector_size(8)]] = int;

template <class V> void show(V v) {
    for (unsigned i = 0; i < sizeof v / sizeof v[0]; i++) std::printf("%g ", double(v[i]));
    std::puts("");
}

template <class V> __attribute__((noinline)) V pass(V a, int, V b) { return a * b - a; }

template <class T, int Size> void exercise() {
    typedef typename Of<T, Size>::type V;
    V a, b = {3};
    for (unsigned i = 0; i < Size / sizeof(T); i++) a[i] = T(int(i) * 5 - 7), b[i] += i + 1;
    std::printf("%s\n", typeid(V).name());
    show(a + b), show(2 - a), show(a / b), show(-a), show(pass(a, 0, b));
    show(a < b), show(a >= 3), show(!a), show(a != b ? a : b), show(a > b && b);
    V c = a;
    c += b, c *= 2;
    show(c++), show(c);
    if constexpr (T(0.5) == 0) {
        show(a % b), show((a & b) | (~a ^ 5)), show(b << 2), show(a >> 1), show(a >> (b & 3));
        show(__builtin_shuffle(a, b, b)), show(__builtin_shuffle(a, b));
    }
}

constexpr Ints folded = Ints{1, 2, 3} * 2 + (Ints{5, 0, 5, 0} > 1);
Floats global = {1.5f, 2};
struct Holder { char tag; Floats value; Pair pair; } holder = {1, {4, 3, 2, 1}, 7, 8};

Floats last(int count, ...) {
    va_list list;
    va_start(list, count);
    Floats result = {};
    while (count--) result = va_arg(list, Floats);
    va_end(list);
    return result;
}

float doubled(float lanes __attribute__((vector_size(16)))) __attribute__((vector_size(16)));
Floats doubled(Floats lanes) { return lanes * 2; }

int main() {
    exercise<signed char, 16>(), exercise<unsigned char, 16>(), exercise<short, 16>(), exercise<unsigned, 16>();
    exercise<long, 16>(), exercise<unsigned long long, 16>(), exercise<float, 16>(), exercise<double, 16>();
    exercise<short, 8>(), exercise<float, 8>(), exercise<char, 4>(), exercise<int, 32>(), exercise<double, 32>();
    show(folded), show(global + holder.value), show(holder.pair), show(last(2, global, holder.value));
    show((Ints)global), show((Unsigneds)folded + folded), show(__builtin_convertvector(global * 3, Ints));
    show(__builtin_shufflevector(global, holder.value, 7, 0, 1, 4)), show(__builtin_shufflevector(folded, folded, 2, 1));
    show(__builtin_shuffle(global, holder.value, Ints{1, 13, 2, 6}));
    Unsigneds mask = global > 1.75f;
    show(mask), show((Pair)0x100000002L), show(doubled(global));
    std::printf("%lx %zu %g\n", (long)holder.pair, sizeof holder, (global * 2)[1]);
}
