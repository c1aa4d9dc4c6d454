// All the intrinsics that glassc has: those of SSE to SSE3, and the time-stamp counter.
#pragma once
#include <pmmintrin.h>

_GLASSC_SIMD unsigned long long __rdtsc() { return __builtin_ia32_rdtsc(); }
#define _rdtsc() __rdtsc()
