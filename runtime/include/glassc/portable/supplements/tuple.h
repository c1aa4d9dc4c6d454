// What C++23 adds to libstdc++'s tuple.
#pragma once
#include <glassc/portable/tuple_like.h>

#pragma glassc supplement tuple
namespace std::__glassc {
struct more_of_tuple {
public:
    GLASSC_TUPLE_LIKE_MEMBERS(tuple)
};
} // namespace std::__glassc
