// The precompiled header that Visual Studio gives a new project, for programs that come without it.
#pragma once

#include <stdio.h>
#include <msvc/tchar.h>
