// <iso646.h>: and, or, not and their kin are operators in C++, so nothing is left to define.
