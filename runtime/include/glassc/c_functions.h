// What `import std;` needs of <math.h> and <signal.h>. It exports no macro, and reading those two would take as long as
// the rest of a small build. A unit may include them as well.
#pragma once
#include <glassc/math_names.h>

#define GLASSC_FUNCTIONS_OF(Real, suffix) \
    GLASSC_EACH_UNARY(GLASSC_UNARY_IN_C, Real, suffix) \
    GLASSC_EACH_BINARY(GLASSC_BINARY_IN_C, Real, suffix) \
    extern "C" Real fma##suffix(Real, Real, Real) noexcept; \
    extern "C" Real frexp##suffix(Real, int*) noexcept; \
    extern "C" Real ldexp##suffix(Real, int) noexcept; \
    extern "C" Real modf##suffix(Real, Real*) noexcept; \
    extern "C" Real nan##suffix(const char*) noexcept; \
    extern "C" Real nexttoward##suffix(Real, long double) noexcept; \
    extern "C" Real remquo##suffix(Real, Real, int*) noexcept; \
    extern "C" Real scalbln##suffix(Real, long) noexcept; \
    extern "C" Real scalbn##suffix(Real, int) noexcept; \
    extern "C" int ilogb##suffix(Real) noexcept; \
    extern "C" long lrint##suffix(Real) noexcept; \
    extern "C" long lround##suffix(Real) noexcept; \
    extern "C" long long llrint##suffix(Real) noexcept; \
    extern "C" long long llround##suffix(Real) noexcept;
#define GLASSC_UNARY_IN_C(name, Real, suffix) extern "C" Real name##suffix(Real) noexcept;
#define GLASSC_BINARY_IN_C(name, Real, suffix) extern "C" Real name##suffix(Real, Real) noexcept;

GLASSC_FUNCTIONS_OF(double, )
GLASSC_FUNCTIONS_OF(float, f)
GLASSC_FUNCTIONS_OF(long double, l)
using float_t = float;
using double_t = double;

using sig_atomic_t = int;
extern "C" int raise(int) noexcept;
extern "C" void (*signal(int, void (*)(int)) noexcept)(int);

namespace std {
using ::sig_atomic_t, ::raise, ::signal;
}
