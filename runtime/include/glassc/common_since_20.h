// What all of GCC 16's containers, strings and streams bring along from C++20 on. Programs rely on it.
#pragma once
#include <bit>
#include <cstddef>
#include <glassc/function_objects.h>
#include <glassc/ranges/extremes.h>
#include <glassc/ranges/searching.h>
#include <limits>
#include <tuple>
