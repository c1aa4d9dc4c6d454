// Each intrinsic runs on every pair of some awkward vectors, and a hash of its results is printed.
#pragma GCC target("sse3")
#include <cstdio>
#include <cstring>
#include <x86intrin.h>

#if !defined __SSE__ || !defined __SSE2__
#error "libraries choose their code by these"
#endif

union Sample { __m128 ps; __m128d pd; __m128i si; float floats[4]; double doubles[2]; char bytes[16]; };
Sample samples[6];
unsigned long hash;

__attribute__((noinline)) void add(const void* result, unsigned size) {
    for (unsigned i = 0; i < size; i++) hash = hash * 1000003 + static_cast<const unsigned char*>(result)[i];
}
template <class T> void note(T result) { add(&result, sizeof result); }
template <class Test> void check(const char* name, Test test) {
    hash = 0;
    for (const Sample& a : samples) for (const Sample& b : samples) test(a, b);
    std::printf("%s %lx\n", name, hash);
}

#define ANY(...) check(#__VA_ARGS__, [](const Sample& a, const Sample& b) { note(__VA_ARGS__); });
#define STORE(...) check(#__VA_ARGS__, [](Sample a, const Sample& b) { __VA_ARGS__; note(a.si); });
// Which of two NaNs an operation gives depends on the order that the compiler chose for its operands.
__m128 plain(__m128 a) { return _mm_and_ps(a, _mm_cmpord_ps(a, a)); }
__m128d plain(__m128d a) { return _mm_and_pd(a, _mm_cmpord_pd(a, a)); }
#define FLOATING(name) ANY(_mm_##name##_ps(plain(a.ps), b.ps)) ANY(_mm_##name##_ss(plain(a.ps), b.ps)) \
    ANY(_mm_##name##_pd(plain(a.pd), b.pd)) ANY(_mm_##name##_sd(plain(a.pd), b.pd))
#define WHOLE(name) ANY(_mm_##name##_ps(a.ps, b.ps)) ANY(_mm_##name##_pd(a.pd, b.pd))
#define FIRST(name) ANY(_mm_##name##_ss(plain(a.ps), plain(b.ps))) ANY(_mm_##name##_sd(plain(a.pd), plain(b.pd)))
#define INTEGERS(name) ANY(_mm_##name(a.si, b.si))
#define SHIFT(name) ANY(_mm_##name(a.si, _mm_cvtsi32_si128(b.bytes[0] & 63)))
#define OF_PS(name) ANY(_mm_##name(a.ps))
#define OF_PD(name) ANY(_mm_##name(a.pd))
#define OF_SI(name) ANY(_mm_##name(a.si))

int main() {
    samples[0].ps = _mm_setr_ps(2.5f, -0.0f, 3e10f, -7.75f);
    samples[1].pd = _mm_set_pd(-1e300, 3.5);
    samples[2].si = _mm_set_epi8(1, -128, 127, 4, -1, 6, 7, 100, -100, 10, 11, 0, 13, 14, 15, 3);
    samples[3].si = _mm_setr_epi16(-32768, 32767, -1, -1, 300, 0, -32768, -1);
    samples[4].si = _mm_set_epi32(0x7fc00000, 5, 0x7f800000, 20);
    samples[5].ps = _mm_setzero_ps();
    FLOATING(add) FLOATING(sub) FLOATING(mul) FLOATING(div) FLOATING(min) FLOATING(max) FLOATING(cmpeq)
    FLOATING(cmpneq) FLOATING(cmplt) FLOATING(cmpnlt) FLOATING(cmple) FLOATING(cmpnle) FLOATING(cmpgt)
    FLOATING(cmpngt) FLOATING(cmpge) FLOATING(cmpnge) FLOATING(cmpord) FLOATING(cmpunord)
    WHOLE(and) WHOLE(andnot) WHOLE(or) WHOLE(xor) WHOLE(unpacklo) WHOLE(unpackhi) WHOLE(min) WHOLE(max)
    FIRST(comieq) FIRST(comineq) FIRST(comilt) FIRST(comile) FIRST(comigt) FIRST(comige) FIRST(ucomieq)
    FIRST(ucomineq) FIRST(ucomilt) FIRST(ucomile) FIRST(ucomigt) FIRST(ucomige) FIRST(move)
    INTEGERS(add_epi8) INTEGERS(add_epi16) INTEGERS(add_epi32) INTEGERS(add_epi64) INTEGERS(sub_epi8)
    INTEGERS(sub_epi16) INTEGERS(sub_epi32) INTEGERS(sub_epi64) INTEGERS(cmpeq_epi8) INTEGERS(cmpeq_epi16)
    INTEGERS(cmpeq_epi32) INTEGERS(cmplt_epi8) INTEGERS(cmplt_epi16) INTEGERS(cmplt_epi32) INTEGERS(cmpgt_epi8)
    INTEGERS(cmpgt_epi16) INTEGERS(cmpgt_epi32) INTEGERS(mullo_epi16) INTEGERS(and_si128) INTEGERS(andnot_si128)
    INTEGERS(or_si128) INTEGERS(xor_si128) INTEGERS(unpacklo_epi8) INTEGERS(unpackhi_epi8) INTEGERS(unpacklo_epi16)
    INTEGERS(unpackhi_epi16) INTEGERS(unpacklo_epi32) INTEGERS(unpackhi_epi32) INTEGERS(unpacklo_epi64)
    INTEGERS(unpackhi_epi64) INTEGERS(adds_epi8) INTEGERS(adds_epi16) INTEGERS(adds_epu8) INTEGERS(adds_epu16)
    INTEGERS(subs_epi8) INTEGERS(subs_epi16) INTEGERS(subs_epu8) INTEGERS(subs_epu16) INTEGERS(avg_epu8)
    INTEGERS(avg_epu16) INTEGERS(min_epu8) INTEGERS(max_epu8) INTEGERS(min_epi16) INTEGERS(max_epi16)
    INTEGERS(madd_epi16) INTEGERS(mulhi_epi16) INTEGERS(mulhi_epu16) INTEGERS(mul_epu32) INTEGERS(sad_epu8)
    INTEGERS(packs_epi16) INTEGERS(packs_epi32) INTEGERS(packus_epi16)
    SHIFT(sll_epi16) SHIFT(sll_epi32) SHIFT(sll_epi64) SHIFT(srl_epi16) SHIFT(srl_epi32) SHIFT(srl_epi64)
    SHIFT(sra_epi16) SHIFT(sra_epi32)
    OF_PS(sqrt_ps) OF_PS(sqrt_ss) OF_PS(movemask_ps) OF_PS(cvtps_epi32) OF_PS(cvttps_epi32) OF_PS(cvtps_pd)
    OF_PS(cvtss_si32) OF_PS(cvttss_si32) OF_PS(cvtss_si64) OF_PS(cvttss_si64) OF_PS(cvtss_f32)
    OF_PD(sqrt_pd) OF_PD(movemask_pd) OF_PD(cvtpd_epi32) OF_PD(cvttpd_epi32) OF_PD(cvtpd_ps) OF_PD(cvtsd_si32)
    OF_PD(cvttsd_si32) OF_PD(cvtsd_si64) OF_PD(cvttsd_si64)
    OF_SI(cvtepi32_ps) OF_SI(cvtepi32_pd) OF_SI(cvtsi128_si32) OF_SI(cvtsi128_si64) OF_SI(move_epi64)
    OF_SI(movemask_epi8)
    ANY(_mm_movehl_ps(a.ps, b.ps)) ANY(_mm_movelh_ps(a.ps, b.ps)) ANY(_mm_shuffle_ps(a.ps, b.ps, _MM_SHUFFLE(1, 3, 0, 2)))
    ANY(_mm_shuffle_pd(a.pd, b.pd, 1)) ANY(_mm_shuffle_epi32(a.si, 0x8d)) ANY(_mm_shufflelo_epi16(a.si, 0x8d))
    ANY(_mm_shufflehi_epi16(a.si, 0x8d)) ANY(_mm_slli_si128(a.si, 3)) ANY(_mm_srli_si128(a.si, 5)) ANY(_mm_srli_si128(a.si, 17))
    ANY(_mm_slli_epi32(a.si, 7)) ANY(_mm_srai_epi16(a.si, 20)) ANY(_mm_extract_epi16(a.si, 2)) ANY(_mm_insert_epi16(a.si, -2, 6))
    ANY(_mm_set1_epi8(a.bytes[1])) ANY(_mm_set1_epi64x(a.bytes[1])) ANY(_mm_cvtsi32_ss(a.ps, 9)) ANY(_mm_cvtsi64_sd(a.pd, -9))
    ANY(_mm_cvtsd_ss(a.ps, b.pd)) ANY(_mm_cvtss_sd(a.pd, b.ps)) ANY(_mm_sqrt_sd(a.pd, b.pd))
    ANY(_mm_loadr_ps(a.floats)) ANY(_mm_load_ss(a.floats + 1)) ANY(_mm_loadh_pi(a.ps, (const __m64*)&b))
    ANY(_mm_loadl_pi(a.ps, (const __m64*)&b)) ANY(_mm_loadh_pd(a.pd, b.doubles)) ANY(_mm_loadl_pd(a.pd, b.doubles + 1))
    ANY(_mm_loadu_si128((const __m128i*)((const char*)samples + 3))) ANY(_mm_loadu_si32(a.bytes + 1)) ANY(_mm_loadl_epi64(&a.si))
    STORE(_mm_storer_ps(a.floats, b.ps)) STORE(_mm_store_ss(a.floats + 2, b.ps)) STORE(_mm_storeh_pd(a.doubles, b.pd))
    STORE(_mm_storeu_si16(a.bytes + 5, b.si)) STORE(_mm_maskmoveu_si128(b.si, a.si, a.bytes))
    STORE(__m128 c = b.ps, d = b.ps, e = a.ps; _MM_TRANSPOSE4_PS(c, a.ps, d, e); note(c), note(d), note(e))
    ANY(_mm_addsub_ps(plain(a.ps), b.ps)) ANY(_mm_hadd_ps(plain(a.ps), plain(b.ps))) ANY(_mm_hsub_ps(plain(a.ps), plain(b.ps)))
    ANY(_mm_addsub_pd(plain(a.pd), b.pd)) ANY(_mm_hadd_pd(plain(a.pd), plain(b.pd))) ANY(_mm_hsub_pd(plain(a.pd), plain(b.pd)))
    ANY(_mm_moveldup_ps(a.ps)) ANY(_mm_movehdup_ps(a.ps)) ANY(_mm_movedup_pd(a.pd)) ANY(_mm_loaddup_pd(a.doubles + 1))
    ANY(_mm_lddqu_si128((const __m128i*)((const char*)samples + 3)))

    // The estimates differ between processors.
    volatile float four = 4;
    std::printf("%.2f %.2f\n", _mm_rcp_ps(_mm_set1_ps(four))[1], _mm_rsqrt_ss(_mm_set1_ps(four))[0]);
    _MM_SET_ROUNDING_MODE(_MM_ROUND_UP);
    std::printf("%d %x\n", _mm_cvtss_si32(_mm_set_ss(four / 3)), _MM_GET_ROUNDING_MODE());
    void* block = _mm_malloc(100, 64);
    _mm_pause(), _mm_clflush(block), _mm_lfence(), _mm_mfence(), _mm_prefetch((const char*)block, _MM_HINT_T0);
    std::printf("%ld %d\n", (long)block % 64, __rdtsc() != 0);
    _mm_free(block);
}
