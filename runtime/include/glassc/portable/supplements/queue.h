// The members by which libstdc++'s <queue> takes ranges.
#pragma once
#include <glassc/portable/ranges/insertion.h>

#pragma glassc supplement queue
namespace std::__glassc {
struct more_of_queue {
public:
    GLASSC_ADAPTOR_FROM_RANGES(queue)
};
} // namespace std::__glassc

#pragma glassc supplement priority_queue
namespace std::__glassc {
struct more_of_priority_queue {
public:
    GLASSC_HEAP_FROM_RANGES
};
} // namespace std::__glassc

namespace std {
GLASSC_ADAPTOR_RANGE_GUIDES(queue)
GLASSC_HEAP_RANGE_GUIDES
} // namespace std
