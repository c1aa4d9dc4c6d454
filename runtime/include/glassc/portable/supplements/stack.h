// The members by which libstdc++'s <stack> takes ranges.
#pragma once
#include <glassc/portable/ranges/insertion.h>

#pragma glassc supplement stack
namespace std::__glassc {
struct more_of_stack {
public:
    GLASSC_ADAPTOR_FROM_RANGES(stack)
};
} // namespace std::__glassc

namespace std {
GLASSC_ADAPTOR_RANGE_GUIDES(stack)
} // namespace std
