// Variable and alias templates, and the static members that each instance has for itself.
#include <cstdio>
#include <type_traits>

template <class T> constexpr T pi = T(3.14159265358979323846L);
template <> constexpr const char *pi<const char *> = "pi";
template <int N> constexpr long factorial = N * factorial<N - 1>;
template <> constexpr long factorial<0> = 1;
template <class T> constexpr int depth = 0;
template <class T> constexpr int depth<T *> = 1 + depth<T>;
template <class T, class = void> inline constexpr bool has_id = false;
template <class T> inline constexpr bool has_id<T, std::void_t<decltype(T::id)>> = true;
template <class T> T spare{};
template <class... Ts> constexpr unsigned long sizes[] = {sizeof(Ts)..., 0};
template <class T> constexpr auto convert = [](auto x) { return static_cast<T>(x); };

int next_id() { static int last; return ++last; }
template <class T> struct Registered {
    static inline const int id = next_id();
    static int instances;
    template <class U> static constexpr bool is_wider = sizeof(T) > sizeof(U);
    Registered() { ++instances; }
};
template <class T> int Registered<T>::instances = 100 * sizeof(T);
template <class T> int &slot() { static int value = sizeof(T); return value; }

template <class T, int N> struct Array { T items[N]; };
template <class T> using Triple = Array<T, 3>;
template <class T> using Callback = T (*)(T);
template <class T> using Same = T;
template <class T> struct Identity { using type = T; };
template <class T> T middle(const Triple<T> &triple) { return triple.items[1]; }
template <class T> T apply(Callback<T> f, typename Identity<T>::type x) { return f(x); }
template <class T> int width(Same<T>) { return sizeof(T); }
double half(double x) { return x / 2; }

int main() {
    std::printf("%.7f %.15f %d %s\n", pi<float>, pi<double>, pi<int>, pi<const char *>);
    std::printf("%ld %d %d %d\n", factorial<15>, depth<int ***>, has_id<int>, has_id<Registered<void *>>);
    spare<int> += 5;
    ++spare<Same<int>>;
    std::printf("%d %ld %lu %d\n", spare<int>, spare<long>, sizes<char, double>[1], convert<int>(2.9));
    Registered<char> a, b;
    Registered<int> c;
    slot<short>() += 10;
    std::printf("%d %d %d %d %d\n", a.instances, c.instances, a.id != c.id, c.is_wider<short>, slot<short>() + slot<long>());
    std::printf("%c %g %d\n", middle(Array<char, 3>{"ab"}), apply(half, 3), width(1.0f));
}
