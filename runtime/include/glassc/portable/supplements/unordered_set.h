// The members by which libstdc++'s <unordered_set> takes ranges, and erases by other types than its key.
#pragma once
#include <glassc/portable/ranges/insertion.h>
#include <glassc/portable/transparent_erasure.h>

#pragma glassc supplement unordered_set
namespace std::__glassc {
struct more_of_unordered_set {
public:
    GLASSC_ASSOCIATIVE_FROM_RANGES(unordered_set, unordered_set)
    GLASSC_TRANSPARENT_ERASURE(unordered_set)
};
} // namespace std::__glassc

#pragma glassc supplement unordered_multiset
namespace std::__glassc {
struct more_of_unordered_multiset {
public:
    GLASSC_ASSOCIATIVE_FROM_RANGES(unordered_multiset, unordered_multiset)
    GLASSC_TRANSPARENT_ERASURE(unordered_multiset)
};
} // namespace std::__glassc

namespace std {
GLASSC_UNORDERED_RANGE_GUIDES(GLASSC_SET_GUIDE, unordered_set)
GLASSC_UNORDERED_RANGE_GUIDES(GLASSC_SET_GUIDE, unordered_multiset)
} // namespace std
