// The built-ins on which libstdc++'s own headers stand, without any header.
static_assert(__builtin_isnan(__builtin_nan("")) && __builtin_signbit(-0.0f) && __builtin_sqrt(4.0) == 2);
static_assert(__atomic_always_lock_free(8, 0) && !__atomic_always_lock_free(3, 0));

template <class Real> void classify(Real least) {
    Real infinity = __builtin_inf(), nan = __builtin_nan("");
    Real numbers[] = {0, -Real(0), least / 2, least, -1, infinity, -infinity, nan, -nan};
    for (Real x : numbers)
        __builtin_printf("%d%d%d%d%d %d %d%d%d%d | ", __builtin_isnan(x), !!__builtin_isinf(x), __builtin_isfinite(x),
                         __builtin_isnormal(x), !!__builtin_signbit(x), __builtin_fpclassify(0, 1, 2, 3, 4, x),
                         __builtin_isless(x, 0), __builtin_isgreaterequal(x, 0.0f), __builtin_islessgreater(x, 0.0),
                         __builtin_isunordered(1, x));
    __builtin_printf("%d\n", __builtin_isinf_sign(-infinity));
}

struct alignas(4) Pair { short first, second; };

int main() {
    classify(__FLT_MIN__), classify(__DBL_MIN__), classify(__LDBL_MIN__);
    int exponent;
    float whole;
    double mantissa = __builtin_frexp(48, &exponent), fraction = __builtin_modff(2.5f, &whole);
    __builtin_printf("%g %d %g %g %Lg %g %ld\n", mantissa, exponent, fraction, whole, __builtin_ceill(1.5L),
                     __builtin_powi(mantissa, exponent), __builtin_lroundf(whole));

    Pair shared{1, 2}, seen, next{3, 4}, last{5, 6};
    __atomic_load(&shared, &seen, __ATOMIC_SEQ_CST);
    bool first = __atomic_compare_exchange(&shared, &seen, &next, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
    bool second = __atomic_compare_exchange(&shared, &seen, &last, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
    __builtin_printf("%d %d %d %d\n", first, second, seen.first, shared.second);
    __atomic_exchange(&shared, &last, &seen, __ATOMIC_SEQ_CST);
    __atomic_store(&fraction, &mantissa, __ATOMIC_RELAXED);
    __builtin_printf("%d %d %g\n", shared.first, seen.second, fraction);
    bool flag = false;
    first = __atomic_test_and_set(&flag, __ATOMIC_ACQUIRE), second = __atomic_test_and_set(&flag, __ATOMIC_ACQUIRE);
    __atomic_clear(&flag, __ATOMIC_RELEASE);
    __builtin_printf("%d %d %d\n", first, second, flag);
}
