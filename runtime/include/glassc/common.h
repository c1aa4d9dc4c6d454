// What g++'s vector, strings and streams all bring along. Programs rely on it.
#pragma once
#include <glassc/algorithm_base.h>
#include <glassc/allocator.h>
#include <glassc/function_objects.h>
#include <glassc/hash.h>
#include <glassc/iterator_adaptors.h>
#include <glassc/range_access.h>
#include <glassc/reference_wrapper.h>
#include <type_traits>

#include <glassc/allocator_traits.h>
#include <glassc/permutation_test.h>
#include <glassc/uninitialized.h>

#if __cplusplus >= 202002L
#include <glassc/common_since_20.h>
#endif
#if __cplusplus > 202002L
#include <glassc/ranges/modifying.h>
#endif
