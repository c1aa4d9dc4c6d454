// The members by which libstdc++'s <string> takes ranges.
#pragma once
#include <glassc/portable/ranges/insertion.h>

#pragma glassc supplement basic_string
namespace std::__glassc {
struct more_of_basic_string {
public:
    GLASSC_STRING_FROM_RANGES
};
} // namespace std::__glassc

namespace std {
GLASSC_STRING_RANGE_GUIDES
} // namespace std
