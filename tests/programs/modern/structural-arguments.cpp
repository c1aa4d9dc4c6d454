// flags: -std=c++20
// Template arguments of class, floating and 128-bit type, and the names that the ABI gives them.
#include <cstdio>
#include <typeinfo>

template <unsigned N> struct Text {
    char bytes[N]{};
    constexpr Text(const char (&text)[N]) {
        for (unsigned i = 0; i < N; ++i)
            bytes[i] = text[i];
    }
};
template <unsigned N> struct Key {
    int parts[N];
    bool operator==(const Key &) const = default;
};
template <Key<2> A, Key<2> B> constexpr bool same = A == B;
static_assert(same<Key<2>{1, 2}, Key<2>{1, 2}>);

struct Point {
    int x, y;
};
struct Mixed : Point {
    double scale;
    const int *where;
    Point corners[2];
    int Point::*axis;
};
union Either {
    int whole;
    char letter;
};
struct Empty {};
enum class Colour { red, green };
struct Painted {
    Colour colour;
    bool filled;
};
int global;

template <auto V> struct Tag {};
template <Text T> const char *text() { return T.bytes; }
template <Point P> constexpr const Point *address = &P;
template <Point P> struct Moved {
    using Next = Moved<Point{P.x + 1, P.y}>;
    static constexpr int x = P.x;
};
template <Point P> int x_of(Moved<P>) { return P.x; }
template <double D> double twice() { return 2 * D; }
template <unsigned __int128 N> unsigned long high() { return N >> 64; }

static_assert(address<Point{1, 2}> == address<Point{1, 1 + 1}>);
static_assert(address<Point{1, 2}> != address<Point{2, 1}>);
static_assert(Moved<Point{}>::Next::Next::x == 2);
static_assert(__is_same(Tag<1.0>, Tag<0.5 + 0.5>) && !__is_same(Tag<0.0>, Tag<-0.0>) && !__is_same(Tag<1.0>, Tag<1.0f>));

template <class... T> void names() { (std::puts(typeid(T).name()), ...); }

int main() {
    std::printf("%s %d %g %lu\n", text<"word">(), x_of(Moved<Point{5, 6}>()), twice<1.25>(), high<~(unsigned __int128)0>());
    names<Tag<Point{1, -2}>, Tag<Point{1, 0}>, Tag<Point{}>, Tag<Empty{}>, Tag<Text("hi")>, Tag<Either{5}>>();
    names<Tag<Mixed{{1, 2}, 1.5, &global, {{}, {3, 4}}, &Point::y}>, Tag<Painted{Colour::green, true}>>();
    names<Tag<1.5>, Tag<-2.0f>, Tag<(__int128)1 << 100>, Tag<-((__int128)1 << 70)>, Tag<~(unsigned __int128)0>>();
}
