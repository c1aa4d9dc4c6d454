// The members by which libstdc++'s <list> takes ranges.
#pragma once
#include <glassc/portable/ranges/insertion.h>

#pragma glassc supplement list
namespace std::__glassc {
struct more_of_list {
public:
    GLASSC_RANGE_INSERTION(list, void)
    GLASSC_RANGE_AT_FRONT
};
} // namespace std::__glassc

namespace std {
GLASSC_SEQUENCE_RANGE_GUIDES(list)
} // namespace std
