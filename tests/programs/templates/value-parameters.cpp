// Template parameters that are values: integers, enumerators, addresses, members and `auto`.
#include <cstdio>
#include <type_traits>

enum class Color { red, green };
struct Point {
    int x, y;
    int sum() const { return x + y; }
    static int twice(int n) { return 2 * n; }
};
int counter = 10;
int table[3] = {7, 8, 9};
constexpr char greeting[] = "hello";
int negate(int n) { return -n; }
template <class T> T same(T x) { return x; }

template <int &Counter> int bump() { return ++Counter; }
template <const char *Text> struct Named { static const char *name() { return Text; } };
template <int (*F)(int)> int twice_over(int n) { return F(F(n)); }
template <int (&Table)[3]> int last() { return Table[2]; }
template <class C, int C::*Member> int &field(C &object) { return object.*Member; }
template <auto Method, class C> auto call(const C &object) { return (object.*Method)(); }
template <Color C> const char *color() { return C == Color::red ? "red" : "green"; }
template <int *P = nullptr> int or_zero() { if constexpr (P == nullptr) return 0; else return *P; }
template <class T, T V> struct Constant { constexpr operator T() const { return V; } };

template <auto V> struct Describe { static const char *text() { return "other"; } };
template <int V> struct Describe<V> { static const char *text() { return "int"; } };
template <char V> struct Describe<V> { static const char *text() { return "char"; } };
template <class C, class M, M C::*V> struct Describe<V> { static const char *text() { return "member"; } };
template <auto... Vs> void describe() { (std::printf("%s ", Describe<Vs>::text()), ...); std::puts(""); }

template <unsigned long long N> struct Binary { static constexpr unsigned value = Binary<N / 10>::value * 2 + N % 10; };
template <> struct Binary<0> { static constexpr unsigned value = 0; };
template <int Rows, int Columns> int cells(int (&)[Rows][Columns]) { return Rows * 10 + Columns; }
template <int N> struct Tag {};
template <int N> int next(Tag<N>, Tag<N + 1>) { return N; }
template <class T, T V> int width(Constant<T, V>) { return sizeof(T) * V; }
template <class T, int N> int listed(const T (&)[N]) { return N * sizeof(T); }

int main() {
    bump<counter>();
    std::printf("%d %s\n", bump<counter>(), Named<greeting>::name());
    std::printf("%d %d %d %d\n", twice_over<negate>(3), twice_over<&Point::twice>(3), twice_over<same>(3), last<table>());
    Point point{1, 2};
    field<Point, &Point::y>(point) = 40;
    std::printf("%d %s %d %d\n", call<&Point::sum>(point), color<Color::green>(), or_zero(), or_zero<&counter>());
    describe<1, 'a', 2u, &Point::x, nullptr, Color::red, negate>();
    int grid[2][5];
    std::printf("%u %d %d %d %d\n", Binary<101101>::value, cells(grid), next(Tag<-4>(), Tag<-3>()), width(Constant<short, 3>()), listed({1.0, 2.0}));
    static_assert(std::is_same_v<Tag<Constant<char, 2>{}>, Tag<1 + true>>);
}
