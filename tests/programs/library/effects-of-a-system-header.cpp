// What a system header does by itself is done, though the program names none of it.
#include <cstdio>

#include "effects-of-a-system-header.h"

int main() {}
