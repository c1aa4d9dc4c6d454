// Lazy vector arithmetic and symbolic derivatives, built from operator templates.
#include <cstdio>
#include <type_traits>

template <class E> struct Expression { const E &self() const { return static_cast<const E &>(*this); } };
template <class Op, class L, class R> struct Node : Expression<Node<Op, L, R>> {
    const L &left;
    const R &right;
    Node(const L &left, const R &right) : left(left), right(right) {}
    auto operator[](int i) const { return Op::apply(left[i], right[i]); }
};
struct Add { template <class A, class B> static auto apply(A a, B b) -> decltype(a + b) { return a + b; } };
struct Multiply { template <class A, class B> static std::common_type_t<A, B> apply(A a, B b) { return a * b; } };

template <class T, int N> struct Vector : Expression<Vector<T, N>> {
    T items[N];
    template <class... Ts, class = std::enable_if_t<sizeof...(Ts) == N>> Vector(Ts... xs) : items{T(xs)...} {}
    template <class E> Vector(const Expression<E> &e) { for (int i = 0; i < N; ++i) items[i] = e.self()[i]; }
    T operator[](int i) const { return items[i]; }
};
template <class L, class R> Node<Add, L, R> operator+(const Expression<L> &l, const Expression<R> &r) { return {l.self(), r.self()}; }
template <class L, class R> auto operator*(const Expression<L> &l, const Expression<R> &r) { return Node<Multiply, L, R>(l.self(), r.self()); }

namespace symbolic {
template <int N> struct Number { constexpr double operator()(double) const { return N; } };
struct X { constexpr double operator()(double x) const { return x; } };
template <class A, class B> struct Sum { constexpr double operator()(double x) const { return A{}(x) + B{}(x); } };
template <class A, class B> struct Product { constexpr double operator()(double x) const { return A{}(x) * B{}(x); } };
template <class A, class B> constexpr Sum<A, B> operator+(A, B) { return {}; }
template <int M, int N> constexpr Number<M + N> operator+(Number<M>, Number<N>) { return {}; }
template <class A, class B> constexpr auto operator*(A a, B b) {
    if constexpr (std::is_same_v<A, Number<0>> || std::is_same_v<B, Number<0>>) return Number<0>{};
    else if constexpr (std::is_same_v<A, Number<1>>) return b;
    else if constexpr (std::is_same_v<B, Number<1>>) return a;
    else return Product<A, B>{};
}
template <int N> constexpr Number<0> derive(Number<N>) { return {}; }
constexpr Number<1> derive(X) { return {}; }
template <class A, class B> constexpr auto derive(Sum<A, B>) { return derive(A{}) + derive(B{}); }
template <class A, class B> constexpr auto derive(Product<A, B>) { return derive(A{}) * B{} + A{} * derive(B{}); }
}

int main() {
    Vector<int, 3> a(1, 2, 3);
    Vector<float, 3> b(0.5, 1.5, 2.5);
    Vector<double, 3> c = a + b * (a + a) * b;
    std::printf("%g %g %g %zu\n", c[0], c[1], c[2], sizeof(a + b));
    constexpr symbolic::X x;
    constexpr auto f = x * x * x + symbolic::Number<4>{} * x;
    constexpr double slope = derive(f)(2);
    std::printf("%g %g %g %g\n", f(2), slope, derive(derive(f))(2), derive(derive(derive(f)))(2));
}
