// The algorithms that walk two sorted ranges in step [alg.merge], [alg.set.operations].
#pragma once
#include <glassc/algorithm_base.h>

namespace std {

template <class A, class B, class Output, class Compare = __glassc::by_less>
GLASSC_CONSTEXPR20 Output merge(A a, A a_last, B b, B b_last, Output out, Compare less = {}) {
    for (; a != a_last && b != b_last; ++out) {
        if (less(*b, *a)) *out = *b, (void)++b;
        else *out = *a, (void)++a;
    }
    return std::copy(b, b_last, std::copy(a, a_last, out));
}

template <class A, class B, class Compare = __glassc::by_less>
GLASSC_CONSTEXPR20 bool includes(A a, A a_last, B b, B b_last, Compare less = {}) {
    for (; a != a_last && b != b_last; ++a) {
        if (less(*b, *a)) return false;
        if (!less(*a, *b)) ++b;
    }
    return b == b_last;
}

namespace __glassc {

// Each set operation is a choice of which elements to keep: those only in A, those only in B, those in both.
template <bool OnlyA, bool OnlyB, bool Both, class A, class B, class Output, class Compare>
GLASSC_CONSTEXPR20 Output combine_sets(A a, A a_last, B b, B b_last, Output out, Compare& less) {
    while (a != a_last && b != b_last) {
        if (less(*a, *b)) {
            if constexpr (OnlyA) *out = *a, (void)++out;
            ++a;
        } else if (less(*b, *a)) {
            if constexpr (OnlyB) *out = *b, (void)++out;
            ++b;
        } else {
            if constexpr (Both) *out = *a, (void)++out;
            ++a, (void)++b;
        }
    }
    if constexpr (OnlyB) return std::copy(b, b_last, std::copy(a, a_last, out));
    else if constexpr (OnlyA) return std::copy(a, a_last, out);
    else return out;
}

} // namespace __glassc

#define GLASSC_SET_OPERATION(name, ...) \
    template <class A, class B, class Output, class Compare = __glassc::by_less> \
    GLASSC_CONSTEXPR20 Output name(A a, A a_last, B b, B b_last, Output out, Compare less = {}) { \
        return __glassc::combine_sets<__VA_ARGS__>(a, a_last, b, b_last, out, less); \
    }
GLASSC_SET_OPERATION(set_union, true, true, true)
GLASSC_SET_OPERATION(set_intersection, false, false, true)
GLASSC_SET_OPERATION(set_difference, true, false, false)
GLASSC_SET_OPERATION(set_symmetric_difference, true, true, false)
#undef GLASSC_SET_OPERATION

} // namespace std
