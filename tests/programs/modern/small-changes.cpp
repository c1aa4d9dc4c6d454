// flags: -std=c++23
// What C++20 and C++23 changed in a line or two.
#include <cstdio>
#include <type_traits>

namespace outer::inline v1::inner { int version = 1; }

struct Point { int x, y; };
template <Point P = {4, 5}> constexpr int sum = P.x + P.y;
template <class T, class Element = T::type> constexpr auto element_size = sizeof(Element);
struct Shorts { using type = short; };

template <class T, auto = [] {}> struct Unique {};
template <class T> using Stable = Unique<T, [] {}>;

int length(int (&)[]) { return -1; }
int length(int (&)[2]) { return 2; }
int listed(int (&&)[]) { return -1; }
int listed(int (&&)[2]) { return 2; }

int&& passed_on(int&& value) { return value; }
decltype(auto) in_parentheses(int&& value) { return (value); }

struct Counter {
    int value = 0;
    Counter& operator=(this Counter& self, int value) { return self.value = value, self; }
};

consteval int square(int n) { return n * n; }
struct Area { int side = 2, area = square(side); };

struct Same { int a; char b; };
struct Alike { int c; char d; };
struct Extended : Same {};

void withdrawn() = delete("a reason");

struct Flag { explicit operator bool() const { return true; } };
template <class T> struct Proxy {
    template <class U> Flag operator==(Proxy<U>) const requires(sizeof(U) > 0) { return std::puts("=="), Flag(); }
    template <class U> Flag operator!=(Proxy<U>) const requires(sizeof(T) > 0) { return std::puts("!="), Flag(); }
};

int main() {
    std::printf("%d %d %zu\n", outer::inner::version, sum<>, element_size<Shorts>);
    std::printf("%d %d\n", std::is_same_v<Unique<int>, Unique<int>>, std::is_same_v<Stable<int>, Stable<int>>);
    std::printf("\x{41}\o{102}\u{43}\N{GREEK SMALL LETTER PI}\n");

    int two[2], three[3];
    int(*unbounded)[] = &three;
    std::printf("%d %d %d %d %d\n", length(two), length(three), length(*unbounded), listed({1, 2}), listed({1, 2, 3}));

    constexpr int negative = -1 << 1, into_sign = 3 << 31;
    std::printf("%d %d\n", negative, into_sign);
    std::printf("%d %d\n", passed_on(1), std::is_same_v<decltype(in_parentheses(1)), int&&>);

    Counter first, second;
    first = 3, second = first;
    auto(first).value + 1;
    constexpr Area area{};
    std::printf("%d %d\n", second.value, area.area);

    std::printf("%d%d%d", __is_layout_compatible(Same, Alike), __is_layout_compatible(Same, Point),
                __is_pointer_interconvertible_base_of(Same, Extended));
    std::printf("%d%d%d\n", __reference_constructs_from_temporary(const int&, long),
                __reference_converts_from_temporary(const Same&, Extended&), __reference_converts_from_temporary(Same&&, Extended));
    Proxy<int>() != Proxy<int>();
}
