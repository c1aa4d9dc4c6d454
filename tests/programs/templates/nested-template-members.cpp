// Members of nested templates that are defined, specialized or befriended far from their declarations.
#include <cstdio>

template <class T> struct Outer {
    template <class U> struct Inner { enum { kind = 1 }; };
    template <class U> static U unit;
    static const T table[];
    enum Level : T;
    int peek();
};
template <class T> template <class U> struct Outer<T>::Inner<U &> { enum { kind = 2 }; };
template <> template <class U> struct Outer<char>::Inner { enum { kind = 3 }; };
template <class T> template <class U> U Outer<T>::unit = sizeof(T);
template <class T> const T Outer<T>::table[] = {1, 2, 3};
template <> enum Outer<int>::Level : int { high = 9 };

class Vault {
    template <class T> friend int Outer<T>::peek();
    int secret = 4;
};
template <class T> int Outer<T>::peek() { return Vault().secret; }

template <class T> struct Tagged { int tag = sizeof(T); };
struct Both : Tagged<char>, Tagged<long> { int sum() { return Tagged<char>::tag + Tagged<long>::tag; } };

struct General { template <class T> int rank(T) { return 1; } };
struct Special : General {
    using General::rank;
    template <class T> int rank(T) { return 2; }
};
struct Anything { template <class T> operator T() const { return 7; } };

int main() {
    std::printf("%d %d %d\n", Outer<int>::Inner<int>::kind, Outer<int>::Inner<int &>::kind, Outer<char>::Inner<int>::kind);
    std::printf("%d %zu %d %d\n", Outer<long>::unit<int>, sizeof Outer<short>::table, Outer<int>::Level::high, Outer<int>().peek());
    std::printf("%d %d %d\n", Both().sum(), Special().rank(0), Anything().operator int());
}
