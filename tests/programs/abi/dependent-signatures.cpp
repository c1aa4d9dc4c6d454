// Signatures with corners of the mangling. The symbols test compares their names with g++'s.
#include <cstdio>
struct Base { int m; int f() const noexcept { return 1; } enum { count = 2 }; };
struct Derived : Base {};
template <class> struct Box {};
template <template <class> class> struct Wrap {};
template <int> struct Number {};
void quiet() noexcept {}

template <bool B> void exception(void (*)() noexcept(B)) {}
template <class T, bool B> void method(int (T::*)() const noexcept(B)) {}
template <class T> auto literals(T t) -> decltype(t + 1.5L + 1.5f + -2.0 + Base::count) { return t; }
template <template <class> class C> void templates(Wrap<C>, C<int>, Wrap<C>*) {}
template <class T> auto qualified(T t) -> decltype(t.Base::m + t.T::f()) { return 0; }
template <class T> auto destructor(T t) -> decltype(t.~T()) {}
template <class T> void nested(T t, void (*)(T u, decltype(t + u)), auto (*)(T u)->decltype(t + u)) {}
template <class T> auto nested_result(T t) -> auto (*)(T u) -> decltype(t + u) { return nullptr; }
template <class T> auto parenthesized(T& t) -> decltype((t)) { return t; }
template <class T> auto allocations(T) -> decltype(new T[2], new T{1}, new T()) { return nullptr; }
template <class... T> auto counts(T... t) -> Number<sizeof...(t) + sizeof...(T)> { return {}; }
template <class T> struct Holder {
    int held;
    template <class U> auto implicit_this(U u) -> decltype(u + held) { return u; }
};

inline int converted() {
    int (*by_value)(int) = [](auto x) mutable { return x; };
    int (*mixed)(int&, int, const char*, long&&) = [](auto& x, int, const auto*, auto&&) { return x; };
    int (*declared)(int) = [](auto x) -> int { return x; };
    int (*pack)(int, char) = [](auto... x) -> decltype(auto) { return (x + ...); };
    int (*forwarded)(int&&, char&&) = [](auto&&... x) { return (x + ...); };
    int one = 1;
    return by_value(1) + mixed(one, 0, "", 0) + declared(1) + pack(1, 1) + forwarded(1, 1);
}

int main() {
    int n = 0;
    exception(quiet), method(&Base::f), literals(1), templates<Box>({}, {}, nullptr), qualified(Derived());
    destructor(Base()), nested<int>(1, nullptr, nullptr), nested_result(1), parenthesized(n), allocations(1);
    counts(1, 2), Holder<int>().implicit_this(1);
    std::printf("%d\n", converted());
}
