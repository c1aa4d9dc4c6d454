// flags: -std=gnu++14
#include <cstdio>
int main() { std::puts("what??!"); }
