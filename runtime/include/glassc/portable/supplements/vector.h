// The members by which libstdc++'s <vector> takes ranges.
#pragma once
#include <glassc/portable/ranges/insertion.h>

#pragma glassc supplement vector
namespace std::__glassc {
struct more_of_vector {
public:
    GLASSC_RANGE_INSERTION(vector, void)
};
} // namespace std::__glassc

namespace std {
GLASSC_SEQUENCE_RANGE_GUIDES(vector)
} // namespace std
