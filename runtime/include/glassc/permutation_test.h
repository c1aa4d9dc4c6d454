// Whether two ranges hold the same elements in any order [alg.is_permutation].
#pragma once
#include <glassc/algorithm_base.h>

namespace std {

template <class A, class B, class Equal>
GLASSC_CONSTEXPR20 bool is_permutation(A first, A last, B other, B other_last, Equal same) {
    if constexpr (__glassc::is_random_access_iterator<A> && __glassc::is_random_access_iterator<B>)
        if (last - first != other_last - other) return false;
    while (first != last && other != other_last && same(*first, *other)) ++first, (void)++other;
    if (std::distance(first, last) != std::distance(other, other_last)) return false;
    for (A element = first; element != last; ++element) {
        ptrdiff_t surplus = 0;
        for (A ours = first; ours != last; ++ours) surplus += bool(same(*element, *ours));
        for (B theirs = other; theirs != other_last; ++theirs) surplus -= bool(same(*element, *theirs));
        if (surplus) return false;
    }
    return true;
}

template <class A, class B> GLASSC_CONSTEXPR20 bool is_permutation(A first, A last, B other, B other_last) {
    return std::is_permutation(first, last, other, other_last, __glassc::by_equal());
}

template <class A, class B, class Equal = __glassc::by_equal>
GLASSC_CONSTEXPR20 bool is_permutation(A first, A last, B other, Equal same = {}) {
    return std::is_permutation(first, last, other, std::next(other, std::distance(first, last)), same);
}

} // namespace std
