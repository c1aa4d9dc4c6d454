// The members by which libstdc++'s <set> takes ranges.
#pragma once
#include <glassc/portable/ranges/insertion.h>

#pragma glassc supplement set
namespace std::__glassc {
struct more_of_set {
public:
    GLASSC_ASSOCIATIVE_FROM_RANGES(set, set)
};
} // namespace std::__glassc

#pragma glassc supplement multiset
namespace std::__glassc {
struct more_of_multiset {
public:
    GLASSC_ASSOCIATIVE_FROM_RANGES(multiset, multiset)
};
} // namespace std::__glassc

namespace std {
GLASSC_ORDERED_RANGE_GUIDES(GLASSC_SET_GUIDE, set)
GLASSC_ORDERED_RANGE_GUIDES(GLASSC_SET_GUIDE, multiset)
} // namespace std
