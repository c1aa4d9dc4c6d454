// Lookup in templates: dependent bases, arguments' namespaces, the current instantiation and local classes.
#include <cstdio>

const char *who() { return "global"; }
const char *describe(double) { return "double, seen first"; }
using Unit = char;

template <class T> struct Base {
    using Unit = T;
    const char *who() const { return "base"; }
    static constexpr int limit = 4;
    template <int N> int times(int x) const { return N * x; }
    template <class U> struct Rebind { using type = Base<U>; };
protected:
    int hidden = 9;
};
template <class T> struct User : Base<T> {
    using Base<T>::hidden;
    using Wide = typename Base<T>::template Rebind<long>::type;
    struct Nested { int of(User &user) { return user.hidden + User::limit; } };
    void run() {
        std::printf("%s %s %s\n", who(), this->who(), Base<T>::who());
        std::printf("%zu %zu %zu\n", sizeof(Unit), sizeof(typename User::Unit), sizeof(typename Wide::Unit));
        std::printf("%d %d %d\n", this->template times<3>(5), this->limit < 5, Nested().of(*this));
    }
};

template <class T> void tell(T x) { std::printf("%s; %s\n", describe(x), describe(1)); }
const char *describe(int) { return "int, too late"; }
namespace zoo {
struct Cat { operator double() const { return 0; } };
template <class T> struct Cage { friend const char *describe(Cage) { return "cage"; } };
const char *describe(Cat) { return "cat"; }
const char *describe(void (*)(Cat)) { return "keeper"; }
void swap(Cat &, Cat &) { std::puts("cats swapped"); }
}
namespace tools {
template <class T> void swap(T &, T &) { std::puts("anything swapped"); }
template <class T> void shuffle(T a) { using tools::swap; swap(a, a); tools::swap(a, a); }
}
void feed(zoo::Cat) {}

struct Shape { virtual int size() const = 0; };
template <class T> const Shape &shape_of() {
    static struct Local : Shape { int size() const override { return sizeof(T) + extra(); } static int extra() { return T::extra; } } local;
    return local;
}
struct Tiny { enum { extra = 40 }; };
template <template <class> class C> struct Probe { static constexpr int size = sizeof(C<double>); };
template <class T> struct Self { T item; static int other() { return Probe<Self>::size + sizeof(Self); } };

int main() {
    User<short>().run();
    tell(1);
    tell(zoo::Cat());
    tell(zoo::Cage<int>());
    tell(feed);
    tools::shuffle(zoo::Cat());
    std::printf("%d %d\n", shape_of<Tiny>().size(), Self<char>::other());
}
