// Inherited and delegating constructors, through templates, mixins and virtual bases.
#include <cstdio>
#include <initializer_list>
#include <type_traits>
#include <utility>

struct Part {
    const char *name;
    Part(const char *name) : name(name) { std::printf("part %s\n", name); }
    Part(const Part &other) : name(other.name) { std::printf("copy %s\n", name); }
};
struct Base {
    int id;
    explicit Base(int id, int scale = 10) : id(id * scale) {}
    Base(std::initializer_list<double> list) : Base(int(list.size()), 1) { std::puts("from a list"); }
    template <class T, class = decltype(T::name)> Base(T part, const char *) : id(*part.name) {}
protected:
    Base(char) : id(-1) {}
};
struct Derived : Base {
    using Base::Base;
    Derived(int id) : Base(id, 1000) {}
    Part extra = "extra";
    static Derived secret() { return Derived('c'); }
};
template <class B> struct Logged : B {
    using B::B;
    ~Logged() { std::printf("done with %d\n", this->id); }
};
template <class T> struct Wrapper { T value; constexpr Wrapper(T value) noexcept : value(value) {} };
template <class... Ts> struct Either : Wrapper<Ts>... {
    using Wrapper<Ts>::Wrapper...;
};
struct Meters : Wrapper<double> { using Wrapper::Wrapper; };

struct Root { int depth; Root(int depth = 0) : depth(depth) { std::printf("root %d\n", depth); } };
struct Middle : virtual Root { using Root::Root; };
struct Leaf : Middle { using Middle::Middle; int twice = depth * 2; };

struct Fragile {
    Fragile() { std::puts("built"); }
    Fragile(int) : Fragile() { throw 1; }
    ~Fragile() { std::puts("destroyed, since the target had finished"); }
};

int main() {
    Derived a(2), b(2, 3), c{1.0, 2.0};
    Logged<Derived> d(Part("p"), "");
    std::printf("%d %d %d %d\n", a.id, b.id, c.id, Derived::secret().id);
    constexpr Meters height = 1.8;
    static_assert(std::is_nothrow_constructible_v<Meters, double> && !std::is_default_constructible_v<Derived>);
    static_assert(!std::is_convertible_v<int, Logged<Base>> && Either<int>(4).value == 4);
    Leaf leaf(7);
    std::printf("%g %d\n", height.value, leaf.twice);
    try { Fragile fragile(1); } catch (int) { std::puts("caught"); }
}
