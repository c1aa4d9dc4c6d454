// All the intrinsics that glassc has: those of SSE and SSE2, and the time-stamp counter.
#pragma once
#include <emmintrin.h>

_GLASSC_SIMD unsigned long long __rdtsc() { return __builtin_ia32_rdtsc(); }
#define _rdtsc() __rdtsc()
