// What every header of the library starts with, even one that only wraps a C header.
#pragma once
#include <glassc/configuration.h>
#include <glassc/standards.h>

namespace std {

using size_t = decltype(sizeof 0);
using ptrdiff_t = long;
using nullptr_t = decltype(nullptr);

} // namespace std
