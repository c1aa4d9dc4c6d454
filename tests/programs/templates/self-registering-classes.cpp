// Each way in which deriving from a template makes its static member exist, and so run its initialiser.
#include <cstdio>

int total;
int enrol(int bit) { return total |= bit; }

template <int&> struct Refers {};
template <int*> struct Points {};
template <void (*)()> struct Calls {};

template <class Derived> struct Registered {
    static inline int by_reference = enrol(1), by_pointer = enrol(2), by_function = enrol(4), by_assertion = enrol(8);
    static inline int by_constructor = enrol(16), measured = enrol(32), unused = enrol(64);
    __attribute__((used)) static inline int by_attribute = enrol(128);

    static void touch() { (void)by_function; }
    Registered() { (void)by_constructor; }

    using Hooks = void(Refers<by_reference>, Points<&by_pointer>, Calls<touch>, char[sizeof measured]);
    static_assert(&by_assertion);
};

struct Plugin : Registered<Plugin> {
    Plugin() {}
};

int main() { std::printf("%d\n", total); }
