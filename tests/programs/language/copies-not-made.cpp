// Where no copy or move may happen: conversion functions, passed-on parameters, and names that a lambda only shares.
#include <cstdio>

struct Loud {
    int n = 1;
    Loud() {}
    Loud(const Loud &) { std::puts("copy"); }
    Loud(Loud &&) { std::puts("move"); }
    ~Loud() { std::puts("drop"); }
};
struct Maker { operator Loud() const { return {}; } };
struct Lender { Loud kept; operator Loud &() { return kept; } };
struct Guarded { explicit operator const Loud() const { return {}; } };
struct Row { Loud items[2]; };

struct Pinned { Pinned(int) {} Pinned(Pinned &&) = delete; };
struct Base { Base(Pinned) {} };
struct Derived : Base { using Base::Base; };

int main() {
    Lender lender;
    { Loud a(Maker{}), b{Maker{}}, c{Guarded{}}; }
    { Loud borrowed(lender); }
    Derived derived(1);
    void (*take)(Pinned) = [](Pinned) {};
    take(2);

    Loud n;
    auto own_parameter = [=](auto n) { return n; };
    auto own_local = [=](auto x) { int n = 3; return n + x; };
    std::printf("%d %d\n", own_parameter(1), own_local(1));

    auto &&element = Row().items[1];
    enum { wide = 1L, shifted = wide << 40 };
    std::printf("%d %ld %d\n", element.n, long(shifted), (struct Loud){}.n);
}
