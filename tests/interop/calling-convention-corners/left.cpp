#include "classes.h"
template <class T> long in_registers(T, long whole, double real) { return whole + long(real); }
template <class T> long on_stack(long, long, long, long, long, long, T, long last) { return last; }
#define DEFINE(T) template long in_registers(T, long, double); template long on_stack(long, long, long, long, long, long, T, long);
EACH(DEFINE)
