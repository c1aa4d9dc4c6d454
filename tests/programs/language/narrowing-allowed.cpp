// flags: -Wno-narrowing
// Old tables of bytes need the flag. Overload resolution and traits still see the narrowing.
#include <cstdio>

char signature[] = {0x89, 'P', 'N', 'G'};

template <class T> constexpr auto fits(int) -> decltype(T{200}, true) { return true; }
template <class T> constexpr bool fits(...) { return false; }

int main() { std::printf("%d %d %d\n", signature[0], fits<char>(0), fits<short>(0)); }
