// The members by which libstdc++'s <deque> takes ranges.
#pragma once
#include <glassc/portable/ranges/insertion.h>

#pragma glassc supplement deque
namespace std::__glassc {
struct more_of_deque {
public:
    GLASSC_RANGE_INSERTION(deque, void)
    GLASSC_RANGE_AT_FRONT
};
} // namespace std::__glassc

namespace std {
GLASSC_SEQUENCE_RANGE_GUIDES(deque)
} // namespace std
