// Explicit arguments choose among templates that differ only in the kinds of their parameters.
#include <cstdio>
template <class...> int kind() { return 1; }
template <template <class...> class...> int kind() { return 2; }
template <template <class, unsigned> class...> int kind() { return 3; }
template <class T> struct One;
template <class T, unsigned N> struct Sized {};
template <template <class> class> struct Takes { static const int value = 4; };
template <class T> struct One { static int own() { return Takes<One>::value + __is_class(One); } };
using Instance = One<int>;
int main() { std::printf("%d %d %d %d\n", kind<Instance>(), kind<One>(), kind<Sized, Sized>(), Instance::own()); }
