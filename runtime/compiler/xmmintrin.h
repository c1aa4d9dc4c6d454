// SSE: four floats. What GNU's operators on vectors cannot say is a __builtin_ia32_ function, as in GCC.
#pragma once
#include <mm_malloc.h>
#include <mmintrin.h>

typedef float __m128 __attribute__((__vector_size__(16), __may_alias__));
typedef float __m128_u __attribute__((__vector_size__(16), __may_alias__, __aligned__(1)));
typedef float __v4sf __attribute__((__vector_size__(16)));
typedef int __v4si __attribute__((__vector_size__(16)));

#define _GLASSC_SIMD inline __attribute__((__always_inline__))

#define _MM_SHUFFLE(d, c, b, a) ((d) << 6 | (c) << 4 | (b) << 2 | (a))
#define _mm_shuffle_ps(a, b, picks) \
    __builtin_shufflevector((__m128)(a), (__m128)(b), (picks) & 3, (picks) >> 2 & 3, 4 + ((picks) >> 4 & 3), 4 + ((picks) >> 6 & 3))

_GLASSC_SIMD __m128 _mm_setr_ps(float __a, float __b, float __c, float __d) { return __m128{__a, __b, __c, __d}; }
_GLASSC_SIMD __m128 _mm_set_ps(float __d, float __c, float __b, float __a) { return __m128{__a, __b, __c, __d}; }
_GLASSC_SIMD __m128 _mm_set1_ps(float __a) { return __m128{__a, __a, __a, __a}; }
_GLASSC_SIMD __m128 _mm_set_ps1(float __a) { return _mm_set1_ps(__a); }
_GLASSC_SIMD __m128 _mm_set_ss(float __a) { return __m128{__a}; }
_GLASSC_SIMD __m128 _mm_setzero_ps() { return __m128{}; }
_GLASSC_SIMD __m128 _mm_undefined_ps() { return __m128{}; }

_GLASSC_SIMD __m128 _mm_move_ss(__m128 __a, __m128 __b) { return __builtin_shufflevector(__a, __b, 4, 1, 2, 3); }
_GLASSC_SIMD __m128 _mm_movehl_ps(__m128 __a, __m128 __b) { return __builtin_shufflevector(__a, __b, 6, 7, 2, 3); }
_GLASSC_SIMD __m128 _mm_movelh_ps(__m128 __a, __m128 __b) { return __builtin_shufflevector(__a, __b, 0, 1, 4, 5); }
_GLASSC_SIMD __m128 _mm_unpacklo_ps(__m128 __a, __m128 __b) { return __builtin_shufflevector(__a, __b, 0, 4, 1, 5); }
_GLASSC_SIMD __m128 _mm_unpackhi_ps(__m128 __a, __m128 __b) { return __builtin_shufflevector(__a, __b, 2, 6, 3, 7); }
_GLASSC_SIMD int _mm_movemask_ps(__m128 __a) { return __builtin_ia32_movmskps(__a); }

_GLASSC_SIMD __m128 _mm_load_ps(const float* __p) { return *(const __m128*)__p; }
_GLASSC_SIMD __m128 _mm_loadu_ps(const float* __p) { return *(const __m128_u*)__p; }
_GLASSC_SIMD __m128 _mm_loadr_ps(const float* __p) { return _mm_shuffle_ps(*(const __m128*)__p, *(const __m128*)__p, 0x1b); }
_GLASSC_SIMD __m128 _mm_load_ss(const float* __p) { return _mm_set_ss(*__p); }
_GLASSC_SIMD __m128 _mm_load1_ps(const float* __p) { return _mm_set1_ps(*__p); }
_GLASSC_SIMD __m128 _mm_load_ps1(const float* __p) { return _mm_set1_ps(*__p); }
_GLASSC_SIMD void _mm_store_ps(float* __p, __m128 __a) { *(__m128*)__p = __a; }
_GLASSC_SIMD void _mm_storeu_ps(float* __p, __m128 __a) { *(__m128_u*)__p = __a; }
_GLASSC_SIMD void _mm_stream_ps(float* __p, __m128 __a) { *(__m128*)__p = __a; }
_GLASSC_SIMD void _mm_storer_ps(float* __p, __m128 __a) { *(__m128*)__p = _mm_shuffle_ps(__a, __a, 0x1b); }
_GLASSC_SIMD void _mm_store_ss(float* __p, __m128 __a) { *__p = __a[0]; }
_GLASSC_SIMD void _mm_store1_ps(float* __p, __m128 __a) { *(__m128*)__p = _mm_set1_ps(__a[0]); }
_GLASSC_SIMD void _mm_store_ps1(float* __p, __m128 __a) { _mm_store1_ps(__p, __a); }

// Half a vector may be stored in anything, at any alignment.
struct __attribute__((__packed__, __may_alias__)) __glassc_half { long long __bits; };
typedef long long __v2di __attribute__((__vector_size__(16)));
_GLASSC_SIMD __m128 __glassc_load_half(const void* __p) { return (__m128)__v2di{((const __glassc_half*)__p)->__bits}; }
_GLASSC_SIMD __m128 _mm_loadl_pi(__m128 __a, const __m64* __p) { return _mm_shuffle_ps(__glassc_load_half(__p), __a, 0xe4); }
_GLASSC_SIMD __m128 _mm_loadh_pi(__m128 __a, const __m64* __p) { return _mm_movelh_ps(__a, __glassc_load_half(__p)); }
_GLASSC_SIMD void _mm_storel_pi(__m64* __p, __m128 __a) { ((__glassc_half*)__p)->__bits = ((__v2di)__a)[0]; }
_GLASSC_SIMD void _mm_storeh_pi(__m64* __p, __m128 __a) { ((__glassc_half*)__p)->__bits = ((__v2di)__a)[1]; }

// An operation on all lanes, and the same on the first lane alone. <emmintrin.h> has them for doubles.
#define _GLASSC_BINARY(Type, all, one, name, value)                                   \
    _GLASSC_SIMD Type _mm_##name##_##all(Type __a, Type __b) { return (Type)(value); } \
    _GLASSC_SIMD Type _mm_##name##_##one(Type __a, Type __b) {                         \
        return _mm_move_##one(__a, _mm_##name##_##all(_mm_set1_##all(__a[0]), _mm_set1_##all(__b[0]))); \
    }
#define _GLASSC_COMPARISON(Type, all, one, name, op)                                        \
    _GLASSC_BINARY(Type, all, one, cmp##name, __a op __b)                                   \
    _GLASSC_BINARY(Type, all, one, cmpn##name, ~(__a op __b))                               \
    _GLASSC_SIMD int _mm_comi##name##_##one(Type __a, Type __b) { return __a[0] op __b[0]; } \
    _GLASSC_SIMD int _mm_ucomi##name##_##one(Type __a, Type __b) { return __a[0] op __b[0]; }
#define _GLASSC_FLOATING(Type, all, one)                                                                 \
    _GLASSC_BINARY(Type, all, one, add, __a + __b)                                                       \
    _GLASSC_BINARY(Type, all, one, sub, __a - __b)                                                       \
    _GLASSC_BINARY(Type, all, one, mul, __a * __b)                                                       \
    _GLASSC_BINARY(Type, all, one, div, __a / __b)                                                       \
    _GLASSC_BINARY(Type, all, one, min, __builtin_ia32_min##all(__a, __b))                               \
    _GLASSC_BINARY(Type, all, one, max, __builtin_ia32_max##all(__a, __b))                               \
    _GLASSC_BINARY(Type, all, one, cmpord, (__a == __a) & (__b == __b))                                  \
    _GLASSC_BINARY(Type, all, one, cmpunord, (__a != __a) | (__b != __b))                                \
    _GLASSC_COMPARISON(Type, all, one, eq, ==)                                                           \
    _GLASSC_COMPARISON(Type, all, one, lt, <)                                                            \
    _GLASSC_COMPARISON(Type, all, one, le, <=)                                                           \
    _GLASSC_COMPARISON(Type, all, one, gt, >)                                                            \
    _GLASSC_COMPARISON(Type, all, one, ge, >=)                                                           \
    _GLASSC_SIMD int _mm_comineq_##one(Type __a, Type __b) { return __a[0] != __b[0]; }                  \
    _GLASSC_SIMD int _mm_ucomineq_##one(Type __a, Type __b) { return __a[0] != __b[0]; }                 \
    _GLASSC_SIMD Type _mm_sqrt_##all(Type __a) { return __builtin_ia32_sqrt##all(__a); }                 \
    _GLASSC_SIMD Type _mm_and_##all(Type __a, Type __b) { return (Type)((__v4si)__a & (__v4si)__b); }    \
    _GLASSC_SIMD Type _mm_andnot_##all(Type __a, Type __b) { return (Type)(~(__v4si)__a & (__v4si)__b); } \
    _GLASSC_SIMD Type _mm_or_##all(Type __a, Type __b) { return (Type)((__v4si)__a | (__v4si)__b); }     \
    _GLASSC_SIMD Type _mm_xor_##all(Type __a, Type __b) { return (Type)((__v4si)__a ^ (__v4si)__b); }    \
    _GLASSC_SIMD int _mm_cvt##one##_si32(Type __a) { return __builtin_ia32_cvt##one##2si(__a); }         \
    _GLASSC_SIMD int _mm_cvtt##one##_si32(Type __a) { return __builtin_ia32_cvtt##one##2si(__a); }       \
    _GLASSC_SIMD long long _mm_cvt##one##_si64(Type __a) { return __builtin_ia32_cvt##one##2si64(__a); } \
    _GLASSC_SIMD long long _mm_cvtt##one##_si64(Type __a) { return __builtin_ia32_cvtt##one##2si64(__a); } \
    _GLASSC_SIMD Type _mm_cvtsi32_##one(Type __a, int __b) { return _mm_move_##one(__a, _mm_set1_##all(__b)); } \
    _GLASSC_SIMD Type _mm_cvtsi64_##one(Type __a, long long __b) { return _mm_move_##one(__a, _mm_set1_##all(__b)); }

_GLASSC_FLOATING(__m128, ps, ss)

_GLASSC_SIMD __m128 _mm_rcp_ps(__m128 __a) { return __builtin_ia32_rcpps(__a); }
_GLASSC_SIMD __m128 _mm_rsqrt_ps(__m128 __a) { return __builtin_ia32_rsqrtps(__a); }
_GLASSC_SIMD __m128 _mm_rcp_ss(__m128 __a) { return _mm_move_ss(__a, _mm_rcp_ps(__a)); }
_GLASSC_SIMD __m128 _mm_rsqrt_ss(__m128 __a) { return _mm_move_ss(__a, _mm_rsqrt_ps(__a)); }
_GLASSC_SIMD __m128 _mm_sqrt_ss(__m128 __a) { return _mm_move_ss(__a, _mm_sqrt_ps(_mm_set1_ps(__a[0]))); }
_GLASSC_SIMD float _mm_cvtss_f32(__m128 __a) { return __a[0]; }
_GLASSC_SIMD int _mm_cvt_ss2si(__m128 __a) { return _mm_cvtss_si32(__a); }
_GLASSC_SIMD int _mm_cvtt_ss2si(__m128 __a) { return _mm_cvttss_si32(__a); }
_GLASSC_SIMD __m128 _mm_cvt_si2ss(__m128 __a, int __b) { return _mm_cvtsi32_ss(__a, __b); }

_GLASSC_SIMD void _MM_TRANSPOSE4_PS(__m128& __a, __m128& __b, __m128& __c, __m128& __d) {
    __m128 __ab_low = _mm_unpacklo_ps(__a, __b), __cd_low = _mm_unpacklo_ps(__c, __d);
    __m128 __ab_high = _mm_unpackhi_ps(__a, __b), __cd_high = _mm_unpackhi_ps(__c, __d);
    __a = _mm_movelh_ps(__ab_low, __cd_low), __b = _mm_movehl_ps(__cd_low, __ab_low);
    __c = _mm_movelh_ps(__ab_high, __cd_high), __d = _mm_movehl_ps(__cd_high, __ab_high);
}

enum _mm_hint { _MM_HINT_NTA, _MM_HINT_T2, _MM_HINT_T1, _MM_HINT_T0, _MM_HINT_ET1 = 6, _MM_HINT_ET0 };
_GLASSC_SIMD void _mm_prefetch(const void* __p, int) { __builtin_prefetch(__p); }
_GLASSC_SIMD void _mm_sfence() { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
_GLASSC_SIMD void _mm_pause() { __builtin_ia32_pause(); }
_GLASSC_SIMD unsigned _mm_getcsr() { return __builtin_ia32_stmxcsr(); }
_GLASSC_SIMD void _mm_setcsr(unsigned __control) { __builtin_ia32_ldmxcsr(__control); }

#define _MM_EXCEPT_INVALID 0x0001
#define _MM_EXCEPT_DENORM 0x0002
#define _MM_EXCEPT_DIV_ZERO 0x0004
#define _MM_EXCEPT_OVERFLOW 0x0008
#define _MM_EXCEPT_UNDERFLOW 0x0010
#define _MM_EXCEPT_INEXACT 0x0020
#define _MM_EXCEPT_MASK 0x003f
#define _MM_MASK_INVALID 0x0080
#define _MM_MASK_DENORM 0x0100
#define _MM_MASK_DIV_ZERO 0x0200
#define _MM_MASK_OVERFLOW 0x0400
#define _MM_MASK_UNDERFLOW 0x0800
#define _MM_MASK_INEXACT 0x1000
#define _MM_MASK_MASK 0x1f80
#define _MM_ROUND_NEAREST 0x0000
#define _MM_ROUND_DOWN 0x2000
#define _MM_ROUND_UP 0x4000
#define _MM_ROUND_TOWARD_ZERO 0x6000
#define _MM_ROUND_MASK 0x6000
#define _MM_FLUSH_ZERO_OFF 0x0000
#define _MM_FLUSH_ZERO_ON 0x8000
#define _MM_FLUSH_ZERO_MASK 0x8000

#define _GLASSC_CONTROL(name, mask)                                   \
    _GLASSC_SIMD unsigned _MM_GET_##name() { return _mm_getcsr() & mask; } \
    _GLASSC_SIMD void _MM_SET_##name(unsigned __bits) { _mm_setcsr((_mm_getcsr() & ~mask) | __bits); }
_GLASSC_CONTROL(EXCEPTION_STATE, _MM_EXCEPT_MASK)
_GLASSC_CONTROL(EXCEPTION_MASK, _MM_MASK_MASK)
_GLASSC_CONTROL(ROUNDING_MODE, _MM_ROUND_MASK)
_GLASSC_CONTROL(FLUSH_ZERO_MODE, _MM_FLUSH_ZERO_MASK)

#include <emmintrin.h>
