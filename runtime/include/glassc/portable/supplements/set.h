// The members by which libstdc++'s <set> takes ranges, and erases by other types than its key.
#pragma once
#include <glassc/portable/ranges/insertion.h>
#include <glassc/portable/transparent_erasure.h>

#pragma glassc supplement set
namespace std::__glassc {
struct more_of_set {
public:
    GLASSC_ASSOCIATIVE_FROM_RANGES(set, set)
    GLASSC_TRANSPARENT_ERASURE(set)
};
} // namespace std::__glassc

#pragma glassc supplement multiset
namespace std::__glassc {
struct more_of_multiset {
public:
    GLASSC_ASSOCIATIVE_FROM_RANGES(multiset, multiset)
    GLASSC_TRANSPARENT_ERASURE(multiset)
};
} // namespace std::__glassc

namespace std {
GLASSC_ORDERED_RANGE_GUIDES(GLASSC_SET_GUIDE, set)
GLASSC_ORDERED_RANGE_GUIDES(GLASSC_SET_GUIDE, multiset)
} // namespace std
