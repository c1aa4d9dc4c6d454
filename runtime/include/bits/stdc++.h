// <bits/stdc++.h>: g++'s way to include the whole library. Here it is all of the library that is provided.
#pragma once

#include <cassert>
#include <cmath>
#include <csignal>
#include <glassc/whole_library.h>
