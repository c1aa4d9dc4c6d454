// Comes before the C library's larger headers, and tells them what this compiler has no use for.
#pragma once

#include <bits/floatn.h>

// C++17 has no _Float32 and its kin, for each of which glibc would declare all of <math.h> once more.
#undef __HAVE_FLOAT32
#undef __HAVE_FLOAT64
#undef __HAVE_FLOAT128
#undef __HAVE_FLOAT32X
#undef __HAVE_FLOAT64X
#undef __HAVE_DISTINCT_FLOAT128
#define __HAVE_FLOAT32 0
#define __HAVE_FLOAT64 0
#define __HAVE_FLOAT128 0
#define __HAVE_FLOAT32X 0
#define __HAVE_FLOAT64X 0
#define __HAVE_DISTINCT_FLOAT128 0
