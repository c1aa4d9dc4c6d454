// The enclosing template is no dependent base, so its members are found. Any other instance of it is.
#include <cstdio>

template <class T> struct Outer {
    using Unit = long;
    struct Mid {
        using Unit = char;
        struct Leaf;
        template <class U> struct Other;
    };
};
template <class T> struct Outer<T>::Mid::Leaf : Outer<T> { Unit unit; };
template <class T> template <class U> struct Outer<T>::Mid::Other : Outer<U> { Unit unit; };

int main() { printf("%zu %zu\n", sizeof(Outer<int>::Mid::Leaf::unit), sizeof(Outer<int>::Mid::Other<int>::unit)); }
