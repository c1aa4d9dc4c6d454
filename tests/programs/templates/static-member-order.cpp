// A static member of a template takes its place in the order of initialisation where it is first used.
#include <cstdio>

int note(int n) {
    printf("%d ", n);
    return n;
}

template <class T> struct Counter {
    static int count;
    Counter() { ++count; }
};
template <class T> int Counter<T>::count = note(sizeof(T));
template <class T> int tag = note(7);

int first = note(20);
int copy = Counter<long>::count;
int second = note(40);
int use() { return tag<int> + Counter<short>::count; }
int third = note(50);

struct Base {
    Base() {}
    Base(const Base &) { puts("copied"); }
    Base(Base &&) { puts("moved"); }
};
struct Derived : Base {};
Base sliced() {
    Derived derived;
    return derived;
}

int main() {
    Counter<char> counter;
    printf("copy %d\n", copy);
    sliced();
}
// flags: -std=c++17
