// The alternative that holds nothing [variant.monostate].
#pragma once
#include <glassc/base.h>
#if __cplusplus >= 202002L
#include <compare>
#endif

namespace std {

struct monostate {};
#define GLASSC_MONOSTATE_COMPARISON(op) \
    constexpr bool operator op(monostate, monostate) noexcept { return 0 op 0; }
GLASSC_EACH_COMPARISON(GLASSC_MONOSTATE_COMPARISON)
#undef GLASSC_MONOSTATE_COMPARISON
GLASSC_SINCE_20(constexpr strong_ordering operator<=>(monostate, monostate) noexcept { return strong_ordering::equal; })

} // namespace std
