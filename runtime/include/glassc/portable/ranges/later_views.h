// The views of C++23.
#pragma once
#include <glassc/portable/ranges/counting.h>
#include <glassc/portable/ranges/join_with.h>
#include <glassc/portable/ranges/product.h>
#include <glassc/portable/ranges/requalified.h>
#include <glassc/portable/ranges/strides.h>
#include <glassc/portable/ranges/windows.h>
#include <glassc/portable/ranges/zip.h>
