// The members by which libstdc++'s <unordered_map> takes ranges, and erases by other types than its key.
#pragma once
#include <glassc/portable/ranges/insertion.h>
#include <glassc/portable/transparent_erasure.h>

#pragma glassc supplement unordered_map
namespace std::__glassc {
struct more_of_unordered_map {
public:
    GLASSC_ASSOCIATIVE_FROM_RANGES(unordered_map, unordered_map)
    GLASSC_TRANSPARENT_ERASURE(unordered_map)
};
} // namespace std::__glassc

#pragma glassc supplement unordered_multimap
namespace std::__glassc {
struct more_of_unordered_multimap {
public:
    GLASSC_ASSOCIATIVE_FROM_RANGES(unordered_multimap, unordered_multimap)
    GLASSC_TRANSPARENT_ERASURE(unordered_multimap)
};
} // namespace std::__glassc

namespace std {
GLASSC_UNORDERED_RANGE_GUIDES(GLASSC_MAP_GUIDE, unordered_map)
GLASSC_UNORDERED_RANGE_GUIDES(GLASSC_MAP_GUIDE, unordered_multimap)
} // namespace std
