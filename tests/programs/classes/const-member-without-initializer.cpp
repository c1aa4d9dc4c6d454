// A const member needs an initialiser, unless its class gives every part a value.
#include <cstdio>

struct Plain { int n; };
struct Filled { int n = 1; };
struct Empty {};
struct Provided { Provided() {} int n; };
struct Mixed { Provided provided; int n; };
struct Derived : Plain {};
struct Defaulted { Defaulted() = default; int n; };
struct Dynamic { virtual void f() {} };

template <class T> struct Holder { const T member; };

template <class... T> void show() { (std::printf("%d\n", __is_constructible(Holder<T>)), ...); }

int main() { show<Plain, Plain[2], Filled, Empty, Provided, Mixed, Derived, Defaulted, Dynamic>(); }
