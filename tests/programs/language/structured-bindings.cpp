// Structured bindings of arrays, classes and tuple-like types, by value and by reference.
#include <cstdio>
#include <tuple>
#include <type_traits>
#include <utility>

struct Noisy {
    int id;
    Noisy(int id) : id(id) {}
    Noisy(const Noisy &other) : id(other.id + 100) { std::printf("copy %d\n", other.id); }
    ~Noisy() { std::printf("drop %d\n", id); }
};
struct Base { Noisy noisy; mutable int visits; unsigned bits : 4; };
struct Derived : Base {};

namespace geometry {
class Size {
    int width = 3, height = 4;
public:
    template <std::size_t I> decltype(auto) get() {
        if constexpr (I == 0) return (width);
        else if constexpr (I == 1) return (height);
        else return width * height;
    }
};
struct Range { int low, high, unused; };
template <std::size_t I> int get(const Range &range) { std::printf("get<%zu>\n", I); return I ? range.high : range.low; }
}
namespace std {
template <> struct tuple_size<geometry::Size> : integral_constant<size_t, 3> {};
template <size_t I> struct tuple_element<I, geometry::Size> { using type = int; };
template <> struct tuple_size<geometry::Range> { static constexpr size_t value = 2; };
template <size_t I> struct tuple_element<I, geometry::Range> { using type = long; };
}

auto [global_first, global_second] = std::pair(1, 'b');
template <class T> auto swapped(const T &both) { const auto &[a, b] = both; return std::pair{b, a}; }
constexpr int area() { int sides[] = {6, 7}; auto [w, h] = sides; return w * h; }

int main() {
    Noisy pair[2] = {1, 2};
    {
        auto [a, b] = pair;
        auto &[c, d] = pair;
        c.id = 5;
        std::printf("%d %d %d %d\n", a.id, b.id, pair[0].id, d.id);
    }
    const auto &[noisy, visits, bits] = Derived{{7, 0, 9}};
    ++visits;
    static_assert(std::is_same_v<decltype(noisy), const Noisy> && std::is_same_v<decltype(visits), int>);
    std::printf("%d %d %u\n", noisy.id, visits, bits);

    geometry::Size size;
    auto &[width, height, product] = size;
    width = 10;
    auto [low, high]{geometry::Range{2, 8, 0}};
    std::printf("%d %d %d %ld\n", size.get<2>(), height, product, high - low);

    int x = 1;
    auto [reference, moved] = std::tuple<int &, int>(x, 2);
    reference += moved;
    static_assert(std::is_same_v<decltype(reference), int &> && area() == 42);
    if (auto [letter, number] = swapped(std::pair(global_first, global_second)); number == 1) std::printf("%c %d\n", letter, x);
    for (int grid[2][2] = {{1, 2}, {3, 4}}; auto *row = x < 5 ? &grid[x++ - 3] : nullptr;) {
        auto &&[left, right] = *row;
        std::printf("%d\n", [left = left, &right = right] { return left * right; }());
    }
}
