// numeric_limits, the overloads of <cmath>, ratio, bitset and complex.
#include <bitset>
#include <cmath>
#include <complex>
#include <iostream>
#include <limits>
#include <ratio>
#include <typeinfo>
using namespace std;

template <class... Types>
void limits() {
    auto show = [](auto of) {
        cout << +of.min() << ' ' << +of.max() << ' ' << +of.lowest() << ' ' << +of.epsilon() << ' ' << +of.denorm_min() << ' '
             << +of.infinity() << ' ' << of.digits << ' ' << of.digits10 << ' ' << of.max_digits10 << ' ' << of.min_exponent << ' '
             << of.min_exponent10 << ' ' << of.max_exponent10 << ' ' << of.is_signed << of.is_modulo << of.is_iec559 << '\n';
    };
    (show(numeric_limits<Types>()), ...);
}

template <class... Values>
void typed(Values... values) {
    ((cout << typeid(values).name() << ':' << values << ' '), ...) << '\n';
}

int main() {
    limits<bool, char, unsigned char, short, const int, unsigned, long, unsigned long long, float, double, long double>();
    typed(sqrt(2), sqrt(2.f), sqrt(2.L), pow(2, 10), pow(2.f, 2), pow(2.f, 2.f), abs(-2.5), abs(-0.0), abs(-3L), lround(2.5f));
    typed(hypot(2, 3, 6), fma(2, 3, 4.f), ldexp(3, 2), fmod(7, 4), div(7L, 2L).rem, floor(-2.5), atan2(1, 1));
    typed(isnan(NAN), isinf(-HUGE_VAL), isfinite(1), signbit(-0.0), fpclassify(1e-310), isnormal(1.f), isless(1, NAN));

    using Sum = ratio_add<ratio<1, 6>, ratio<-2, -4>>;
    typed(Sum::num, Sum::den, ratio_divide<kilo, milli>::num, ratio_less_v<atto, exa>);

    bitset<70> bits("1011");
    bits.set(68).flip(0)[5] = bits[1];
    cout << bits << ' ' << bits.count() << '\n' << (bits << 63 | ~bits >> 66) << ' ' << bitset<8>(300).to_ulong() << sizeof bits << '\n';
    try {
        bits.test(70);
    } catch (const out_of_range& error) {
        cout << error.what() << '\n';
    }
    istringstream in("110x (1.5,-2) 7");
    complex<double> z, w;
    in >> bits;
    in.ignore() >> z >> w;
    cout << bits.to_ulong() << ' ' << z << w << z * z << z / (w + 1i) << 1.0 - z << conj(z) << abs(z) << ' ' << norm(z) << '\n';
    cout << sqrt(z) << exp(complex<float>(0, 1)) << pow(z, 3) << pow(z, 0.5) << pow(2.0, z) << pow(z, z) << polar(2.0, 1.0) << '\n';
    cout << complex<int>(7, 4) / complex<int>(1, 2) << (z != 1.5) << '\n';
}
