// Deduction of a class template's arguments: implicit and written guides, copies, lists and aggregates.
#include <cstdio>
#include <initializer_list>
#include <type_traits>

template <class T> struct Box {
    T value;
    Box(T value) : value(value) {}
};
template <class A, class B = int> struct Pair {
    A first;
    B second;
    Pair(const A &a) : first(a), second() {}
    Pair(const A &a, const B &b) : first(a), second(b) {}
};
template <class A, class B> Pair(A, B) -> Pair<A, B>;

template <class T> struct Bag {
    int count;
    Bag(std::initializer_list<T> items) : count(items.size()) {}
    Bag(int count, T) : count(-count) {}
    template <class It, class = decltype(*It())> Bag(It first, It last) : count(100 + (last - first)) {}
};
template <class It, class = decltype(*It())> Bag(It, It) -> Bag<std::decay_t<decltype(*It())>>;

template <class T, int N> struct Row { T items[N]; };
template <class T, class... Ts> Row(T, Ts...) -> Row<T, 1 + sizeof...(Ts)>;

template <int N> struct Text {
    char bytes[N];
    constexpr Text(const char (&text)[N]) : bytes{} { for (int i = 0; i < N; ++i) bytes[i] = text[i]; }
};
template <class... Fs> struct Overloaded : Fs... { using Fs::operator()...; };
template <class... Fs> Overloaded(Fs...) -> Overloaded<Fs...>;

template <class T = void> struct Less { bool operator()(int a, int b) const { return a < b; } };
template <class F> struct Defer {
    F action;
    explicit Defer(F &&action) : action(static_cast<F &&>(action)) {}
    ~Defer() { action(); }
};
template <class T> struct Outer {
    template <class U> struct Inner { Inner(T, U) {} static constexpr int size = sizeof(T) + sizeof(U); };
};

int main() {
    Defer last{[] { std::puts("deferred"); }};
    Box a = 1.5;
    Box b{a};
    auto c = new Box("text");
    const Box d(Box('x'));
    static_assert(std::is_same_v<decltype(b), Box<double>> && std::is_same_v<decltype(c), Box<const char *> *>);
    std::printf("%g %s %c\n", b.value, c->value, d.value);
    delete c;
    Pair p("name", 2L), q("other", 3L);
    Pair lone(2.5f);
    std::printf("%s %zu %zu\n", q.first, sizeof p, sizeof lone);
    short data[] = {1, 2, 3};
    Bag listed{3, 4}, counted(3, 4);
    Bag ranged(data, data + 3);
    static_assert(std::is_same_v<decltype(ranged), Bag<short>>);
    Row row{1u, 2u, 3u, 4u};
    constexpr Text text = "hello";
    std::printf("%d %d %d %zu %zu %s\n", listed.count, counted.count, ranged.count, sizeof row, sizeof text, text.bytes);
    Overloaded show{[](int) { return "int"; }, [](double) { return "double"; }, [](auto) { return "other"; }};
    Less less;
    Outer<char>::Inner inner('a', 2.0);
    std::printf("%s %s %s %d %d\n", show(1), show(1.0), show('c'), less(1, 2), inner.size);
}
