// <stdlib.h>: the C library's header, with C++'s overloads in the global namespace too [depr.c.headers].
#pragma once

#include <cstdlib>

using std::abs, std::div;
