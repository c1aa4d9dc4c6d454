// What C++23 adds to libstdc++'s pair.
#pragma once
#include <glassc/portable/tuple_like.h>

#pragma glassc supplement pair
namespace std::__glassc {
struct more_of_pair {
public:
    GLASSC_TUPLE_LIKE_MEMBERS(pair)
};
} // namespace std::__glassc
