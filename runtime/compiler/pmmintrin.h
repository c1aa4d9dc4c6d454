// SSE3, which libstdc++'s <random> asks for once -march= names it.
#pragma once
#include <emmintrin.h>

#define _MM_DENORMALS_ZERO_MASK 0x40
#define _MM_DENORMALS_ZERO_ON 0x40
#define _MM_DENORMALS_ZERO_OFF 0
#define _MM_GET_DENORMALS_ZERO_MODE() (_mm_getcsr() & _MM_DENORMALS_ZERO_MASK)
#define _MM_SET_DENORMALS_ZERO_MODE(mode) _mm_setcsr((_mm_getcsr() & ~_MM_DENORMALS_ZERO_MASK) | (mode))

_GLASSC_SIMD __m128 _mm_addsub_ps(__m128 __a, __m128 __b) { return __builtin_shufflevector(__a - __b, __a + __b, 0, 5, 2, 7); }
_GLASSC_SIMD __m128 _mm_hadd_ps(__m128 __a, __m128 __b) { return _mm_shuffle_ps(__a, __b, 0x88) + _mm_shuffle_ps(__a, __b, 0xdd); }
_GLASSC_SIMD __m128 _mm_hsub_ps(__m128 __a, __m128 __b) { return _mm_shuffle_ps(__a, __b, 0x88) - _mm_shuffle_ps(__a, __b, 0xdd); }
_GLASSC_SIMD __m128 _mm_moveldup_ps(__m128 __a) { return _mm_shuffle_ps(__a, __a, 0xa0); }
_GLASSC_SIMD __m128 _mm_movehdup_ps(__m128 __a) { return _mm_shuffle_ps(__a, __a, 0xf5); }

_GLASSC_SIMD __m128d _mm_addsub_pd(__m128d __a, __m128d __b) { return _mm_move_sd(__a + __b, __a - __b); }
_GLASSC_SIMD __m128d _mm_hadd_pd(__m128d __a, __m128d __b) { return _mm_unpacklo_pd(__a, __b) + _mm_unpackhi_pd(__a, __b); }
_GLASSC_SIMD __m128d _mm_hsub_pd(__m128d __a, __m128d __b) { return _mm_unpacklo_pd(__a, __b) - _mm_unpackhi_pd(__a, __b); }
_GLASSC_SIMD __m128d _mm_movedup_pd(__m128d __a) { return _mm_unpacklo_pd(__a, __a); }
_GLASSC_SIMD __m128d _mm_loaddup_pd(const double* __p) { return _mm_set1_pd(*__p); }

_GLASSC_SIMD __m128i _mm_lddqu_si128(const __m128i_u* __p) { return _mm_loadu_si128(__p); }
