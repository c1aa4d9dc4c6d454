// Which of several function templates or partial specializations is the most specialized.
#include <cstdio>

template <class T> int f(T) { return 1; }
template <class T> int f(T *) { return 2; }
template <class T> int f(const T *) { return 3; }
template <> int f(char *) { return 4; }
int f(long) { return 5; }

template <class T> int g(T &) { return 1; }
template <class T> int g(const T &) { return 2; }
template <class T> int g(T &&) { return 3; }
template <class T, int N> int g(T (&)[N]) { return 10 + N; }

template <class... Ts> int h(Ts...) { return 1; }
template <class T, class... Ts> int h(T, Ts...) { return 2; }
template <class T> int h(T) { return 3; }
template <class T> int h(T, T) { return 4; }

template <class T> struct Box {};
template <class T> struct Crate : Box<T *> {};
template <class T> int k(const Box<T> &) { return 1; }
template <class T> int k(const Box<T *> &) { return 2; }
template <template <class> class C, class T> int k(C<C<T>> *) { return 3; }

template <class T> struct Kind { static constexpr const char *name = "plain"; };
template <class T> struct Kind<const T> { static constexpr const char *name = "const"; };
template <class T, unsigned long N> struct Kind<T[N]> { static constexpr const char *name = "array"; };
template <class T, unsigned long N> struct Kind<const T[N]> { static constexpr const char *name = "const array"; };
template <class T> struct Kind<T[]> { static constexpr const char *name = "unbounded"; };
template <class R, class... As> struct Kind<R(As...)> { static constexpr const char *name = "function"; };
template <class R, class... As> struct Kind<R(As..., ...)> { static constexpr const char *name = "variadic"; };
template <class R, class... As> struct Kind<R(As...) noexcept> { static constexpr const char *name = "noexcept"; };
template <class M, class C> struct Kind<M C::*> { static constexpr const char *name = "member"; };
template <class R, class C, class... As> struct Kind<R (C::*)(As...) const &> { static constexpr const char *name = "const method"; };
template <class... Ts> void kinds() { (std::printf("%s; ", Kind<Ts>::name), ...); std::puts(""); }

struct Stream {
    template <class T> int operator<<(const T &) { return 1; }
    template <class T> operator T() const { return T(1); }
    template <class T> operator T *() const { return nullptr; }
};
template <class T> int operator<<(Stream &, const Box<T> &) { return 2; }

int main() {
    int i = 0, three[3];
    const int c = 0;
    char letter;
    std::printf("%d %d %d %d %d\n", f(i), f(&i), f(&c), f(&letter), f(1L));
    std::printf("%d %d %d %d\n", g(i), g(c), g(1), g(three));
    std::printf("%d %d %d %d\n", h(), h(1), h(1, 2), h(1, 2.0));
    Box<Box<int>> nested;
    std::printf("%d %d %d %d\n", k(Box<int>()), k(Box<int *>()), k(Crate<int>()), k(&nested));
    kinds<int, const int, int[2], const int[2], int[]>();
    kinds<int(), int(int, ...), void() noexcept, int Stream::*, int (Stream::*)(), int (Stream::*)(int) const &>();
    Stream stream;
    int *pointer = stream;
    int (*chosen)(const int *) = f;
    std::printf("%d %d %d %d\n", stream << 1, stream << nested, pointer == nullptr, chosen(&c));
}
