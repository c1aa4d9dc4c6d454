// Every usual way of asking whether an expression or a type is well-formed.
#include <cstdio>
#include <type_traits>
#include <utility>

template <class, template <class...> class Op, class... Args> struct Detector : std::false_type {};
template <template <class...> class Op, class... Args>
struct Detector<std::void_t<Op<Args...>>, Op, Args...> : std::true_type {};
template <template <class...> class Op, class... Args> constexpr bool detected = Detector<void, Op, Args...>::value;

template <class T> using Size = decltype(std::declval<const T &>().size());
template <class A, class B> using Sum = decltype(std::declval<A>() + std::declval<B>());
template <class T> using Element = typename T::element;
template <class T> using Secret = decltype(&T::secret);
template <class T, class... Args> using Braced = decltype(T{std::declval<Args>()...});
template <class T> using Rebound = typename T::template rebind<int>;
template <class T> using PointerTo = T *;
template <class T> using Allocated = decltype(new T);
template <class T> using Constant = std::integral_constant<int, T::limit>;

struct Rich {
    using element = char;
    template <class> struct rebind;
    static constexpr int limit = 3;
    int size() const;
    int secret;
};
class Shy {
    using element = char;
    int secret;
public:
    static int limit;
    int size();
    Shy operator+(int) = delete;
    Shy operator+(long);
    virtual void f() = 0;
};

template <class T> class HasSerial {
    template <class U, int (U::*)() const> struct Check;
    template <class U> static char test(Check<U, &U::size> *);
    template <class U> static long test(...);
public:
    enum { value = sizeof(test<T>(0)) == 1 };
};

template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};
template <class T> auto kind(T x, Rank<2>) -> decltype(*x, "pointer") { return "pointer"; }
template <class T, std::enable_if_t<std::is_integral_v<T>, int> = 0> const char *kind(T, Rank<1>) { return "integer"; }
template <class T> const char *kind(T, Rank<0>) { return "other"; }
template <int N> const char *parity(char (*)[N % 2 == 0] = nullptr) { return "even"; }
template <int N> const char *parity(char (*)[N % 2 == 1] = nullptr) { return "odd"; }

template <class T> void report() {
    std::printf("%d%d%d%d%d%d%d\n", detected<Size, T>, detected<Element, T>, detected<Secret, T>, detected<Rebound, T>,
                detected<Allocated, T>, detected<Constant, T>, detected<PointerTo, T>);
}

int main() {
    report<Rich>();
    report<Shy>();
    report<int &>();
    report<void>();
    std::printf("%d%d%d%d\n", detected<Sum, int *, int>, detected<Sum, int *, int *>, detected<Sum, void *, Rich>, detected<Sum, Shy &, int>);
    std::printf("%d%d%d\n", detected<Braced, int, short>, detected<Braced, int, double>, detected<Braced, Rich, int, int>);
    std::printf("%d%d%d\n", HasSerial<Rich>::value, HasSerial<Shy>::value, HasSerial<int>::value);
    std::printf("%s %s %s %s %s\n", kind("a", Rank<2>{}), kind('a', Rank<2>{}), kind(1.0, Rank<2>{}), parity<4>(), parity<7>());
}
