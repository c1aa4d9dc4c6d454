// The members by which libstdc++'s <map> takes ranges, and erases by other types than its key.
#pragma once
#include <glassc/portable/ranges/insertion.h>
#include <glassc/portable/transparent_erasure.h>

#pragma glassc supplement map
namespace std::__glassc {
struct more_of_map {
public:
    GLASSC_ASSOCIATIVE_FROM_RANGES(map, map)
    GLASSC_TRANSPARENT_ERASURE(map)
};
} // namespace std::__glassc

#pragma glassc supplement multimap
namespace std::__glassc {
struct more_of_multimap {
public:
    GLASSC_ASSOCIATIVE_FROM_RANGES(multimap, multimap)
    GLASSC_TRANSPARENT_ERASURE(multimap)
};
} // namespace std::__glassc

namespace std {
GLASSC_ORDERED_RANGE_GUIDES(GLASSC_MAP_GUIDE, map)
GLASSC_ORDERED_RANGE_GUIDES(GLASSC_MAP_GUIDE, multimap)
} // namespace std
