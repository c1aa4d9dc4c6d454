// <stdbool.h>: bool, true and false are keywords in C++.
#pragma once

#define __bool_true_false_are_defined 1
