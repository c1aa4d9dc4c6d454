// Deductions that must fail, so that another candidate is chosen.
#include <cstdio>

template <int N> struct Count {};
template <short N> const char *count(Count<N>) { return "short"; }
template <class T> const char *count(T) { return "other"; }

template <short N> int length(const char (&)[N]) { return N; }

template <class T, class = decltype(static_cast<T *>(nullptr) + 1)> const char *advance(T *, int) { return "steps"; }
template <class T> const char *advance(T *, long) { return "stays"; }

template <class T> struct Box {
    T value;
    Box(T value) : value(value) {}
};
template <class T> Box(Box<T>) -> Box<Box<T>>;

int main() {
    int number = 7;
    printf("%s %d\n", count(Count<1>()), length("four"));
    printf("%s %s\n", advance(&number, 0), advance(puts, 0));
    Box inner(number);
    Box outer(inner);
    printf("%d\n", outer.value.value);
}
