// Stands in for glibc's header of this name, to give the _FloatN types without their functions. That spares <math.h>
// and <stdlib.h> five more copies of their declarations.
#pragma once

#include <features.h>
#include <bits/long-double.h>

#define _BITS_FLOATN_H
#define _BITS_FLOATN_COMMON_H

typedef float _Float32;
typedef double _Float64, _Float32x;
typedef long double _Float64x;
typedef __float128 _Float128;

#define __HAVE_FLOAT16 0
#define __HAVE_DISTINCT_FLOAT16 0
#define __HAVE_FLOAT32 0
#define __HAVE_DISTINCT_FLOAT32 0
#define __HAVE_FLOAT64 0
#define __HAVE_DISTINCT_FLOAT64 0
#define __HAVE_FLOAT128 0
#define __HAVE_DISTINCT_FLOAT128 0
#define __HAVE_FLOAT32X 0
#define __HAVE_DISTINCT_FLOAT32X 0
#define __HAVE_FLOAT64X 0
#define __HAVE_DISTINCT_FLOAT64X 0
#define __HAVE_FLOAT128X 0
#define __HAVE_DISTINCT_FLOAT128X 0
#define __HAVE_FLOAT64X_LONG_DOUBLE 0
#define __HAVE_FLOAT128_UNLIKE_LDBL 0
#define __HAVE_FLOATN_NOT_TYPEDEF 0
