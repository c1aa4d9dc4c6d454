// A constant is passed by its value or by its address, as the template parameter asks.
#include <cstdio>
#include <type_traits>

const int fixed = 4, twin = 4;
int counter = 3;
constexpr int *pointer = &counter;
struct Limits { static constexpr int most = 4; };

template <auto &X, int> struct At { static int get() { return -1; } };
template <auto &X> struct At<X, 0> { static int get() { return X; } };
template <const int &X> struct Place { static const int *get() { return &X; } };
template <class T, T X> struct Typed { static const void *get() { return &X; } };
template <const int &X> using Alias = Place<X>;
template <const int &X> const int *place() { return &X; }
template <const int &X> const int *address = &X;

template <bool, decltype(auto)> struct Pick { static const int v = 0; };
template <decltype(auto) X> struct Pick<true, X> { static const int v = 1; };
template <decltype(auto) X> struct Hold { using type = decltype(X); int bump(); };
template <decltype(auto) X> int Hold<X>::bump() { return ++X; }
template <decltype(auto) X> decltype(X) open(Hold<X>) { return X; }

static_assert(std::is_same_v<Hold<4>::type, int> && std::is_same_v<Hold<fixed>, Hold<4>>);
static_assert(std::is_same_v<Hold<(fixed)>::type, const int &> && !std::is_same_v<Hold<(fixed)>, Hold<(twin)>>);
static_assert(std::is_same_v<Hold<pointer>::type, int *>);

int main() {
    printf("%d %d\n", At<fixed, 0>::get(), At<Limits::most, 1>::get());
    printf("%d %d %d\n", Place<fixed>::get() == &fixed, Place<twin>::get() == &twin, Alias<twin>::get() == &twin);
    printf("%d %d\n", Typed<const int &, fixed>::get() == &fixed, Typed<const int &, twin>::get() == &twin);
    printf("%d %d %d\n", place<fixed>() == &fixed, place<Limits::most>() == &Limits::most, address<twin> == &twin);
    Hold<(counter)> held;
    held.bump();
    printf("%d %d %d %d\n", Pick<true, 1>::v, Pick<true, (counter)>::v, open(held), &open(held) == &counter);
}
