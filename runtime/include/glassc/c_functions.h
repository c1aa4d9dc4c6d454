// What `import std;` needs of <math.h> and <signal.h>. It exports no macro, and reading those two would take as long as
// the rest of a small build. A unit may include them as well.
#pragma once
#include <glassc/math_names.h>

#define GLASSC_FUNCTIONS_OF(Real, suffix) \
    GLASSC_EACH_UNARY(GLASSC_UNARY_IN_C, Real, suffix) \
    GLASSC_EACH_BINARY(GLASSC_BINARY_IN_C, Real, suffix) \
    Real fma##suffix(Real, Real, Real) noexcept; \
    Real frexp##suffix(Real, int*) noexcept; \
    Real ldexp##suffix(Real, int) noexcept; \
    Real modf##suffix(Real, Real*) noexcept; \
    Real nan##suffix(const char*) noexcept; \
    Real nexttoward##suffix(Real, long double) noexcept; \
    Real remquo##suffix(Real, Real, int*) noexcept; \
    Real scalbln##suffix(Real, long) noexcept; \
    Real scalbn##suffix(Real, int) noexcept; \
    int ilogb##suffix(Real) noexcept; \
    long lrint##suffix(Real) noexcept; \
    long lround##suffix(Real) noexcept; \
    long long llrint##suffix(Real) noexcept; \
    long long llround##suffix(Real) noexcept;
#define GLASSC_UNARY_IN_C(name, Real, suffix) Real name##suffix(Real) noexcept;
#define GLASSC_BINARY_IN_C(name, Real, suffix) Real name##suffix(Real, Real) noexcept;

extern "C" {
GLASSC_FUNCTIONS_OF(double, )
GLASSC_FUNCTIONS_OF(float, f)
GLASSC_FUNCTIONS_OF(long double, l)
using float_t = float;
using double_t = double;

using sig_atomic_t = int;
int raise(int) noexcept;
void (*signal(int, void (*)(int)) noexcept)(int);
}

namespace std {
using ::sig_atomic_t, ::raise, ::signal;
}
