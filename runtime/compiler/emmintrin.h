// SSE2: two doubles, and sixteen bytes of integers.
#pragma once
#include <xmmintrin.h>

typedef double __m128d __attribute__((__vector_size__(16), __may_alias__));
typedef long long __m128i __attribute__((__vector_size__(16), __may_alias__));
typedef double __m128d_u __attribute__((__vector_size__(16), __may_alias__, __aligned__(1)));
typedef long long __m128i_u __attribute__((__vector_size__(16), __may_alias__, __aligned__(1)));
typedef double __v2df __attribute__((__vector_size__(16)));
typedef unsigned long long __v2du __attribute__((__vector_size__(16)));
typedef unsigned __v4su __attribute__((__vector_size__(16)));
typedef short __v8hi __attribute__((__vector_size__(16)));
typedef unsigned short __v8hu __attribute__((__vector_size__(16)));
typedef char __v16qi __attribute__((__vector_size__(16)));
typedef signed char __v16qs __attribute__((__vector_size__(16)));
typedef unsigned char __v16qu __attribute__((__vector_size__(16)));

// Doubles.

#define _MM_SHUFFLE2(b, a) ((b) << 1 | (a))
#define _mm_shuffle_pd(a, b, picks) __builtin_shufflevector((__m128d)(a), (__m128d)(b), (picks) & 1, 2 + ((picks) >> 1 & 1))

_GLASSC_SIMD __m128d _mm_setr_pd(double __a, double __b) { return __m128d{__a, __b}; }
_GLASSC_SIMD __m128d _mm_set_pd(double __b, double __a) { return __m128d{__a, __b}; }
_GLASSC_SIMD __m128d _mm_set1_pd(double __a) { return __m128d{__a, __a}; }
_GLASSC_SIMD __m128d _mm_set_pd1(double __a) { return __m128d{__a, __a}; }
_GLASSC_SIMD __m128d _mm_set_sd(double __a) { return __m128d{__a}; }
_GLASSC_SIMD __m128d _mm_setzero_pd() { return __m128d{}; }
_GLASSC_SIMD __m128d _mm_undefined_pd() { return __m128d{}; }
_GLASSC_SIMD __m128d _mm_move_sd(__m128d __a, __m128d __b) { return _mm_shuffle_pd(__b, __a, 2); }
_GLASSC_SIMD __m128d _mm_unpacklo_pd(__m128d __a, __m128d __b) { return _mm_shuffle_pd(__a, __b, 0); }
_GLASSC_SIMD __m128d _mm_unpackhi_pd(__m128d __a, __m128d __b) { return _mm_shuffle_pd(__a, __b, 3); }
_GLASSC_SIMD int _mm_movemask_pd(__m128d __a) { return __builtin_ia32_movmskpd(__a); }

_GLASSC_SIMD __m128d _mm_load_pd(const double* __p) { return *(const __m128d*)__p; }
_GLASSC_SIMD __m128d _mm_loadu_pd(const double* __p) { return *(const __m128d_u*)__p; }
_GLASSC_SIMD __m128d _mm_loadr_pd(const double* __p) { return _mm_shuffle_pd(_mm_load_pd(__p), _mm_load_pd(__p), 1); }
_GLASSC_SIMD __m128d _mm_load_sd(const double* __p) { return (__m128d)__glassc_load_half(__p); }
_GLASSC_SIMD __m128d _mm_load1_pd(const double* __p) { return _mm_set1_pd(*__p); }
_GLASSC_SIMD __m128d _mm_load_pd1(const double* __p) { return _mm_set1_pd(*__p); }
_GLASSC_SIMD __m128d _mm_loadl_pd(__m128d __a, const double* __p) { return _mm_move_sd(__a, _mm_load_sd(__p)); }
_GLASSC_SIMD __m128d _mm_loadh_pd(__m128d __a, const double* __p) { return _mm_unpacklo_pd(__a, _mm_load_sd(__p)); }
_GLASSC_SIMD void _mm_store_pd(double* __p, __m128d __a) { *(__m128d*)__p = __a; }
_GLASSC_SIMD void _mm_storeu_pd(double* __p, __m128d __a) { *(__m128d_u*)__p = __a; }
_GLASSC_SIMD void _mm_stream_pd(double* __p, __m128d __a) { *(__m128d*)__p = __a; }
_GLASSC_SIMD void _mm_storer_pd(double* __p, __m128d __a) { *(__m128d*)__p = _mm_shuffle_pd(__a, __a, 1); }
_GLASSC_SIMD void _mm_store1_pd(double* __p, __m128d __a) { *(__m128d*)__p = _mm_set1_pd(__a[0]); }
_GLASSC_SIMD void _mm_store_pd1(double* __p, __m128d __a) { _mm_store1_pd(__p, __a); }
_GLASSC_SIMD void _mm_store_sd(double* __p, __m128d __a) { _mm_storel_pi((__m64*)__p, (__m128)__a); }
_GLASSC_SIMD void _mm_storel_pd(double* __p, __m128d __a) { _mm_storel_pi((__m64*)__p, (__m128)__a); }
_GLASSC_SIMD void _mm_storeh_pd(double* __p, __m128d __a) { _mm_storeh_pi((__m64*)__p, (__m128)__a); }

_GLASSC_FLOATING(__m128d, pd, sd)

_GLASSC_SIMD __m128d _mm_sqrt_sd(__m128d __a, __m128d __b) { return _mm_move_sd(__a, _mm_sqrt_pd(_mm_set1_pd(__b[0]))); }
// Eigen calls GCC's built-in behind it.
_GLASSC_SIMD __m128d __glassc_root_of_first(__m128d __a) { return _mm_sqrt_sd(__a, __a); }
#define __builtin_ia32_sqrtsd __glassc_root_of_first
_GLASSC_SIMD double _mm_cvtsd_f64(__m128d __a) { return __a[0]; }
_GLASSC_SIMD __m128 _mm_cvtsd_ss(__m128 __a, __m128d __b) { return _mm_move_ss(__a, _mm_set1_ps(__b[0])); }
_GLASSC_SIMD __m128d _mm_cvtss_sd(__m128d __a, __m128 __b) { return _mm_move_sd(__a, _mm_set1_pd(__b[0])); }

// Conversions.

#define _GLASSC_CONVERSION(name, To, From, value) _GLASSC_SIMD To _mm_##name(From __a) { return (To)value; }
_GLASSC_CONVERSION(cvtepi32_ps, __m128, __m128i, __builtin_ia32_cvtdq2ps((__v4si)__a))
_GLASSC_CONVERSION(cvtepi32_pd, __m128d, __m128i, __builtin_ia32_cvtdq2pd((__v4si)__a))
_GLASSC_CONVERSION(cvtps_epi32, __m128i, __m128, __builtin_ia32_cvtps2dq(__a))
_GLASSC_CONVERSION(cvttps_epi32, __m128i, __m128, __builtin_ia32_cvttps2dq(__a))
_GLASSC_CONVERSION(cvtpd_epi32, __m128i, __m128d, __builtin_ia32_cvtpd2dq(__a))
_GLASSC_CONVERSION(cvttpd_epi32, __m128i, __m128d, __builtin_ia32_cvttpd2dq(__a))
_GLASSC_CONVERSION(cvtps_pd, __m128d, __m128, __builtin_ia32_cvtps2pd(__a))
_GLASSC_CONVERSION(cvtpd_ps, __m128, __m128d, __builtin_ia32_cvtpd2ps(__a))
_GLASSC_CONVERSION(cvtsi32_si128, __m128i, int, __v4si{__a})
_GLASSC_CONVERSION(cvtsi64_si128, __m128i, long long, __v2di{__a})
_GLASSC_CONVERSION(cvtsi128_si32, int, __m128i, ((__v4si)__a)[0])
_GLASSC_CONVERSION(cvtsi128_si64, long long, __m128i, __a[0])
_GLASSC_CONVERSION(castps_pd, __m128d, __m128, __a)
_GLASSC_CONVERSION(castps_si128, __m128i, __m128, __a)
_GLASSC_CONVERSION(castpd_ps, __m128, __m128d, __a)
_GLASSC_CONVERSION(castpd_si128, __m128i, __m128d, __a)
_GLASSC_CONVERSION(castsi128_ps, __m128, __m128i, __a)
_GLASSC_CONVERSION(castsi128_pd, __m128d, __m128i, __a)
_GLASSC_CONVERSION(move_epi64, __m128i, __m128i, __v2di{__a[0]})
_GLASSC_CONVERSION(movemask_epi8, int, __m128i, __builtin_ia32_pmovmskb128((__v16qi)__a))
_GLASSC_CONVERSION(set1_epi8, __m128i, char, (__v16qi{} + __a))
_GLASSC_CONVERSION(set1_epi16, __m128i, short, (__v8hi{} + __a))
_GLASSC_CONVERSION(set1_epi32, __m128i, int, (__v4si{} + __a))
_GLASSC_CONVERSION(set1_epi64x, __m128i, long long, (__v2di{} + __a))

// Integers.

_GLASSC_SIMD __m128i _mm_setr_epi8(char __a, char __b, char __c, char __d, char __e, char __f, char __g, char __h,
    char __i, char __j, char __k, char __l, char __m, char __n, char __o, char __p) {
    return (__m128i)__v16qi{__a, __b, __c, __d, __e, __f, __g, __h, __i, __j, __k, __l, __m, __n, __o, __p};
}
_GLASSC_SIMD __m128i _mm_set_epi8(char __p, char __o, char __n, char __m, char __l, char __k, char __j, char __i,
    char __h, char __g, char __f, char __e, char __d, char __c, char __b, char __a) {
    return (__m128i)__v16qi{__a, __b, __c, __d, __e, __f, __g, __h, __i, __j, __k, __l, __m, __n, __o, __p};
}
_GLASSC_SIMD __m128i _mm_setr_epi16(short __a, short __b, short __c, short __d, short __e, short __f, short __g, short __h) {
    return (__m128i)__v8hi{__a, __b, __c, __d, __e, __f, __g, __h};
}
_GLASSC_SIMD __m128i _mm_set_epi16(short __h, short __g, short __f, short __e, short __d, short __c, short __b, short __a) {
    return (__m128i)__v8hi{__a, __b, __c, __d, __e, __f, __g, __h};
}
_GLASSC_SIMD __m128i _mm_setr_epi32(int __a, int __b, int __c, int __d) {
    return (__m128i)__v4si{__a, __b, __c, __d};
}
_GLASSC_SIMD __m128i _mm_set_epi32(int __d, int __c, int __b, int __a) {
    return (__m128i)__v4si{__a, __b, __c, __d};
}
_GLASSC_SIMD __m128i _mm_set_epi64x(long long __b, long long __a) { return __m128i{__a, __b}; }
_GLASSC_SIMD __m128i _mm_setzero_si128() { return __m128i{}; }
_GLASSC_SIMD __m128i _mm_undefined_si128() { return __m128i{}; }

struct __attribute__((__packed__, __may_alias__)) __glassc_quarter { int __bits; };
struct __attribute__((__packed__, __may_alias__)) __glassc_eighth { unsigned short __bits; };
_GLASSC_SIMD __m128i _mm_load_si128(const __m128i* __p) { return *__p; }
_GLASSC_SIMD __m128i _mm_loadu_si128(const __m128i_u* __p) { return *__p; }
_GLASSC_SIMD __m128i _mm_loadl_epi64(const __m128i_u* __p) { return (__m128i)__glassc_load_half(__p); }
_GLASSC_SIMD __m128i _mm_loadu_si64(const void* __p) { return (__m128i)__glassc_load_half(__p); }
_GLASSC_SIMD __m128i _mm_loadu_si32(const void* __p) { return _mm_cvtsi32_si128(((const __glassc_quarter*)__p)->__bits); }
_GLASSC_SIMD __m128i _mm_loadu_si16(const void* __p) { return _mm_cvtsi32_si128(((const __glassc_eighth*)__p)->__bits); }
_GLASSC_SIMD void _mm_store_si128(__m128i* __p, __m128i __a) { *__p = __a; }
_GLASSC_SIMD void _mm_storeu_si128(__m128i_u* __p, __m128i __a) { *__p = __a; }
_GLASSC_SIMD void _mm_stream_si128(__m128i* __p, __m128i __a) { *__p = __a; }
_GLASSC_SIMD void _mm_storel_epi64(__m128i_u* __p, __m128i __a) { ((__glassc_half*)__p)->__bits = __a[0]; }
_GLASSC_SIMD void _mm_storeu_si64(void* __p, __m128i __a) { ((__glassc_half*)__p)->__bits = __a[0]; }
_GLASSC_SIMD void _mm_storeu_si32(void* __p, __m128i __a) { ((__glassc_quarter*)__p)->__bits = __a[0]; }
_GLASSC_SIMD void _mm_storeu_si16(void* __p, __m128i __a) { ((__glassc_eighth*)__p)->__bits = __a[0]; }
_GLASSC_SIMD void _mm_stream_si32(int* __p, int __a) { *__p = __a; }
_GLASSC_SIMD void _mm_stream_si64(long long* __p, long long __a) { *__p = __a; }
_GLASSC_SIMD void _mm_maskmoveu_si128(__m128i __a, __m128i __mask, char* __p) {
    for (int __i = 0; __i < 16; ++__i)
        if (((__v16qs)__mask)[__i] < 0) __p[__i] = ((__v16qi)__a)[__i];
}

#define _GLASSC_INTEGERS(name, Lanes, ...)                     \
    _GLASSC_SIMD __m128i _mm_##name(__m128i __x, __m128i __y) { \
        Lanes __a = (Lanes)__x, __b = (Lanes)__y;              \
        return (__m128i)(__VA_ARGS__);                         \
    }
_GLASSC_INTEGERS(add_epi8, __v16qu, __a + __b)
_GLASSC_INTEGERS(add_epi16, __v8hu, __a + __b)
_GLASSC_INTEGERS(add_epi32, __v4su, __a + __b)
_GLASSC_INTEGERS(add_epi64, __v2du, __a + __b)
_GLASSC_INTEGERS(sub_epi8, __v16qu, __a - __b)
_GLASSC_INTEGERS(sub_epi16, __v8hu, __a - __b)
_GLASSC_INTEGERS(sub_epi32, __v4su, __a - __b)
_GLASSC_INTEGERS(sub_epi64, __v2du, __a - __b)
_GLASSC_INTEGERS(cmpeq_epi8, __v16qs, __a == __b)
_GLASSC_INTEGERS(cmpeq_epi16, __v8hi, __a == __b)
_GLASSC_INTEGERS(cmpeq_epi32, __v4si, __a == __b)
_GLASSC_INTEGERS(cmplt_epi8, __v16qs, __a < __b)
_GLASSC_INTEGERS(cmplt_epi16, __v8hi, __a < __b)
_GLASSC_INTEGERS(cmplt_epi32, __v4si, __a < __b)
_GLASSC_INTEGERS(cmpgt_epi8, __v16qs, __a > __b)
_GLASSC_INTEGERS(cmpgt_epi16, __v8hi, __a > __b)
_GLASSC_INTEGERS(cmpgt_epi32, __v4si, __a > __b)
_GLASSC_INTEGERS(mullo_epi16, __v8hu, __a * __b)
_GLASSC_INTEGERS(and_si128, __v2du, __a & __b)
_GLASSC_INTEGERS(andnot_si128, __v2du, ~__a & __b)
_GLASSC_INTEGERS(or_si128, __v2du, __a | __b)
_GLASSC_INTEGERS(xor_si128, __v2du, __a ^ __b)
_GLASSC_INTEGERS(unpacklo_epi8, __v16qi, __builtin_shufflevector(__a, __b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23))
_GLASSC_INTEGERS(unpackhi_epi8, __v16qi, __builtin_shufflevector(__a, __b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31))
_GLASSC_INTEGERS(unpacklo_epi16, __v8hi, __builtin_shufflevector(__a, __b, 0, 8, 1, 9, 2, 10, 3, 11))
_GLASSC_INTEGERS(unpackhi_epi16, __v8hi, __builtin_shufflevector(__a, __b, 4, 12, 5, 13, 6, 14, 7, 15))
_GLASSC_INTEGERS(unpacklo_epi32, __v4si, __builtin_shufflevector(__a, __b, 0, 4, 1, 5))
_GLASSC_INTEGERS(unpackhi_epi32, __v4si, __builtin_shufflevector(__a, __b, 2, 6, 3, 7))
_GLASSC_INTEGERS(unpacklo_epi64, __v2di, __builtin_shufflevector(__a, __b, 0, 2))
_GLASSC_INTEGERS(unpackhi_epi64, __v2di, __builtin_shufflevector(__a, __b, 1, 3))

#define _GLASSC_INSTRUCTION(name, Lanes, instruction) _GLASSC_INTEGERS(name, Lanes, __builtin_ia32_##instruction##128(__a, __b))
_GLASSC_INSTRUCTION(adds_epi8, __v16qi, paddsb)
_GLASSC_INSTRUCTION(adds_epi16, __v8hi, paddsw)
_GLASSC_INSTRUCTION(adds_epu8, __v16qi, paddusb)
_GLASSC_INSTRUCTION(adds_epu16, __v8hi, paddusw)
_GLASSC_INSTRUCTION(subs_epi8, __v16qi, psubsb)
_GLASSC_INSTRUCTION(subs_epi16, __v8hi, psubsw)
_GLASSC_INSTRUCTION(subs_epu8, __v16qi, psubusb)
_GLASSC_INSTRUCTION(subs_epu16, __v8hi, psubusw)
_GLASSC_INSTRUCTION(avg_epu8, __v16qi, pavgb)
_GLASSC_INSTRUCTION(avg_epu16, __v8hi, pavgw)
_GLASSC_INSTRUCTION(min_epu8, __v16qi, pminub)
_GLASSC_INSTRUCTION(max_epu8, __v16qi, pmaxub)
_GLASSC_INSTRUCTION(min_epi16, __v8hi, pminsw)
_GLASSC_INSTRUCTION(max_epi16, __v8hi, pmaxsw)
_GLASSC_INSTRUCTION(madd_epi16, __v8hi, pmaddwd)
_GLASSC_INSTRUCTION(mulhi_epi16, __v8hi, pmulhw)
_GLASSC_INSTRUCTION(mulhi_epu16, __v8hi, pmulhuw)
_GLASSC_INSTRUCTION(mul_epu32, __v4si, pmuludq)
_GLASSC_INSTRUCTION(sad_epu8, __v16qi, psadbw)
_GLASSC_INSTRUCTION(packs_epi16, __v8hi, packsswb)
_GLASSC_INSTRUCTION(packs_epi32, __v4si, packssdw)
_GLASSC_INSTRUCTION(packus_epi16, __v8hi, packuswb)

// A count beyond the width of a lane shifts every bit out.
#define _GLASSC_SHIFT(name, bits, Lanes, op, beyond)                                      \
    _GLASSC_SIMD __m128i _mm_##name##i_epi##bits(__m128i __a, int __count) {              \
        return (__m128i)(unsigned(__count) < bits ? (Lanes)__a op __count : beyond);      \
    }                                                                                     \
    _GLASSC_SIMD __m128i _mm_##name##_epi##bits(__m128i __a, __m128i __count) {           \
        return _mm_##name##i_epi##bits(__a, ((__v2du)__count)[0] < bits ? __count[0] : bits); \
    }
_GLASSC_SHIFT(sll, 16, __v8hu, <<, __v8hu{})
_GLASSC_SHIFT(sll, 32, __v4su, <<, __v4su{})
_GLASSC_SHIFT(sll, 64, __v2du, <<, __v2du{})
_GLASSC_SHIFT(srl, 16, __v8hu, >>, __v8hu{})
_GLASSC_SHIFT(srl, 32, __v4su, >>, __v4su{})
_GLASSC_SHIFT(srl, 64, __v2du, >>, __v2du{})
_GLASSC_SHIFT(sra, 16, __v8hi, >>, (__v8hi)__a >> 15)
_GLASSC_SHIFT(sra, 32, __v4si, >>, (__v4si)__a >> 31)

extern "C++" {
// Sixteen bytes from this one on, of two vectors in a row.
template <int __first> _GLASSC_SIMD __m128i __glassc_window(__m128i __a, __m128i __b) {
    return (__m128i)__builtin_shufflevector((__v16qi)__a, (__v16qi)__b, __first, __first + 1, __first + 2, __first + 3,
        __first + 4, __first + 5, __first + 6, __first + 7, __first + 8, __first + 9, __first + 10, __first + 11,
        __first + 12, __first + 13, __first + 14, __first + 15);
}
}
#define _GLASSC_BYTE_COUNT(count) (((count) & 255) < 16 ? (count) & 255 : 16)
#define _mm_srli_si128(a, count) (__glassc_window<_GLASSC_BYTE_COUNT(count)>(a, __m128i{}))
#define _mm_slli_si128(a, count) (__glassc_window<16 - _GLASSC_BYTE_COUNT(count)>(__m128i{}, a))
#define _mm_bsrli_si128 _mm_srli_si128
#define _mm_bslli_si128 _mm_slli_si128

#define _GLASSC_PICKS(picks, first) first + ((picks) & 3), first + ((picks) >> 2 & 3), first + ((picks) >> 4 & 3), first + ((picks) >> 6 & 3)
// The operand may be of a class that converts to `__m128i`, and to no other vector.
#define _GLASSC_SHUFFLE(Lanes, a, ...) ((__m128i)__builtin_shufflevector((Lanes)(__m128i)(a), Lanes{}, __VA_ARGS__))
#define _mm_shuffle_epi32(a, picks) _GLASSC_SHUFFLE(__v4si, a, _GLASSC_PICKS(picks, 0))
#define _mm_shufflelo_epi16(a, picks) _GLASSC_SHUFFLE(__v8hi, a, _GLASSC_PICKS(picks, 0), 4, 5, 6, 7)
#define _mm_shufflehi_epi16(a, picks) _GLASSC_SHUFFLE(__v8hi, a, 0, 1, 2, 3, _GLASSC_PICKS(picks, 4))

_GLASSC_SIMD int _mm_extract_epi16(__m128i __a, int __lane) { return ((__v8hu)__a)[__lane & 7]; }
_GLASSC_SIMD __m128i _mm_insert_epi16(__m128i __a, int __value, int __lane) {
    __v8hi __lanes = (__v8hi)__a;
    __lanes[__lane & 7] = __value;
    return (__m128i)__lanes;
}

_GLASSC_SIMD void _mm_clflush(const void* __p) { __builtin_ia32_clflush(__p); }
_GLASSC_SIMD void _mm_lfence() { __builtin_ia32_lfence(); }
_GLASSC_SIMD void _mm_mfence() { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
