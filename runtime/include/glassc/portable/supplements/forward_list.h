// The members by which libstdc++'s <forward_list> takes ranges.
#pragma once
#include <glassc/portable/ranges/insertion.h>

#pragma glassc supplement forward_list
namespace std::__glassc {
struct more_of_forward_list {
public:
    GLASSC_FORWARD_LIST_FROM_RANGES
};
} // namespace std::__glassc

namespace std {
GLASSC_SEQUENCE_RANGE_GUIDES(forward_list)
} // namespace std
