// <algorithm> without std::ranges, which GCC 16's <format> and <chrono> bring along.
#pragma once
#include <glassc/algorithm_base.h>
#include <glassc/extremes.h>
#include <glassc/heap.h>
#include <glassc/in_place.h>
#include <glassc/iterator_adaptors.h>
#include <glassc/merging.h>
#include <glassc/modifying.h>
#include <glassc/permutation_test.h>
#include <glassc/rearranging.h>
#include <glassc/searching.h>
#include <glassc/shuffling.h>
#include <glassc/sorting.h>
#include <glassc/stable_sorting.h>
#include <type_traits>
