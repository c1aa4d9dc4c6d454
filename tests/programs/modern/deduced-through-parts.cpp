// flags: -std=c++23
// Class template arguments from an aggregate's elided braces, an alias, and inherited constructors.
#include <cstdio>
#include <typeinfo>

struct Point { int x, y; };
template <class T> struct Row { T cells[2][2]; int count; };
template <class T> struct Placed { Point where; T what; };

template <class T, class U> struct Pair { Pair(T, U) {} };
template <class T> using Tagged = Pair<T, long>;
template <class T> using Pointing = Pair<T*, T>;
template <class... T> struct Row2 { Row2(T...) {} };
template <class... T> using AnyRow = Row2<T...>;

template <class T> struct Base { Base(T) {} };
template <class T> struct Heir : Base<T*> { using Base<T*>::Base; };

void show(const auto& value) { std::puts(typeid(value).name()); }

int main() {
    int n = 0;
    show(Row{1.0, 2.0, 3.0, 4.0, 4});
    show(Placed{1, 2, 'c'});
    show(Tagged(1, 2));
    show(Pointing(&n, 2));
    show(AnyRow(1, 'c'));
    show(Heir(&n));
}
