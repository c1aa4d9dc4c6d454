#include <cstdio>
#include "classes.h"
#define CALL(T) std::printf(#T " %ld %ld\n", in_registers(T{}, 70, 1), on_stack(1, 2, 3, 4, 5, 6, T{}, 72));
int main() { EACH(CALL) }
