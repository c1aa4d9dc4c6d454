// Nothing names the class, which alone has the function's body.
#include <cstdio>

#include "friend-defined-in-a-system-class.h"

int main() { std::printf("%d\n", lib::answer()); }
