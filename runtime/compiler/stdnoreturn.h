// <stdnoreturn.h>: C++ has [[noreturn]] instead, so nothing is left to define.
