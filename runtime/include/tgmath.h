// <tgmath.h>: libstdc++ has a header of this name, which stands in front of the C library's [depr.c.headers].
#pragma glassc needs_system_library
