// The mathematical functions of complex numbers [complex.value.ops, complex.transcendentals].
#pragma once

namespace std {

template <class T> constexpr T real(const complex<T>& z) { return z.real(); }
template <class T> constexpr T imag(const complex<T>& z) { return z.imag(); }
template <class T> T norm(const complex<T>& z) { return z.real() * z.real() + z.imag() * z.imag(); }
template <class T> complex<T> conj(const complex<T>& z) { return complex<T>(z.real(), -z.imag()); }

template <class T> T abs(const complex<T>& z) { return std::hypot(z.real(), z.imag()); }
template <class T> T arg(const complex<T>& z) { return std::atan2(z.imag(), z.real()); }

// A real number counts as a complex one [cmplx.over].
#define GLASSC_OF_REAL(name) \
    template <class Number, __glassc::if_arithmetic<Number> = 0> constexpr auto name(Number x) { \
        return std::name(complex<__glassc::promoted<Number>>(x)); \
    }
GLASSC_OF_REAL(real)
GLASSC_OF_REAL(imag)
GLASSC_OF_REAL(norm)
GLASSC_OF_REAL(conj)
GLASSC_OF_REAL(arg)
#undef GLASSC_OF_REAL

template <class T> complex<T> polar(const T& length, const T& angle = T()) {
    return complex<T>(length * std::cos(angle), length * std::sin(angle));
}

// The C library computes these. Its `_Complex double` and `_Complex float` travel in the same registers as our
// classes do, so its functions can be declared with them. Other types go through double.
#define GLASSC_FROM_C(name) \
    namespace __glassc { \
    complex<float> complex_##name(complex<float>) noexcept __asm__("c" #name "f"); \
    complex<double> complex_##name(complex<double>) noexcept __asm__("c" #name); \
    } \
    template <class T> complex<T> name(const complex<T>& z) { \
        return complex<T>(__glassc::complex_##name(complex<conditional_t<__is_same(T, float), float, double>>(z))); \
    }
GLASSC_FROM_C(sqrt)
GLASSC_FROM_C(exp)
GLASSC_FROM_C(log)
GLASSC_FROM_C(proj)
GLASSC_FROM_C(sin)
GLASSC_FROM_C(cos)
GLASSC_FROM_C(tan)
GLASSC_FROM_C(asin)
GLASSC_FROM_C(acos)
GLASSC_FROM_C(atan)
GLASSC_FROM_C(sinh)
GLASSC_FROM_C(cosh)
GLASSC_FROM_C(tanh)
GLASSC_FROM_C(asinh)
GLASSC_FROM_C(acosh)
GLASSC_FROM_C(atanh)
#undef GLASSC_FROM_C

template <class T> complex<T> log10(const complex<T>& z) { return std::log(z) / std::log(T(10)); }

template <class T> complex<T> pow(const complex<T>& base, const complex<T>& exponent) {
    return std::exp(exponent * std::log(base));
}

template <class T, class Number, __glassc::if_arithmetic<Number> = 0>
auto pow(const complex<T>& base, const Number& exponent) {
    if constexpr (__is_same(Number, int)) {
        // By repeated squaring, which keeps whole numbers whole.
        unsigned rest = exponent < 0 ? 0u - exponent : exponent;
        complex<T> square = base, result = rest % 2 ? base : complex<T>(1);
        while (rest /= 2) {
            square *= square;
            if (rest % 2) result *= square;
        }
        return exponent < 0 ? complex<T>(1) / result : result;
    } else {
        using Real = __glassc::promoted<T, Number>;
        if (base.imag() == 0 && base.real() > 0) return complex<Real>(std::pow(Real(base.real()), Real(exponent)));
        complex<Real> logarithm = std::log(complex<Real>(base));
        return std::polar(std::exp(exponent * logarithm.real()), exponent * logarithm.imag());
    }
}

template <class Number, class T, __glassc::if_arithmetic<Number> = 0>
auto pow(const Number& base, const complex<T>& exponent) {
    using Real = __glassc::promoted<T, Number>;
    if (base <= 0) return std::pow(complex<Real>(base), complex<Real>(exponent));
    return std::polar<Real>(std::pow(Real(base), Real(exponent.real())), exponent.imag() * std::log(Real(base)));
}

} // namespace std
