// flags: -std=c++23
// The concept before a parameter's auto may name the parameters before it.
#include <concepts>
#include <cstdio>
#include <typeinfo>

auto add(auto a, std::same_as<decltype(a)> auto b) { return a + b; }
auto add(auto, auto) { return -1; }

int apply(auto value, std::invocable<decltype(value)> auto... steps) {
    ((value = steps(value)), ...);
    return value;
}

template <class T> struct Range {
    bool holds(T low, std::convertible_to<decltype(low)> auto value) const;
};
template <class T> bool Range<T>::holds(T low, std::convertible_to<decltype(low)> auto value) const {
    return low <= value;
}

int main() {
    auto larger = [](const auto& a, std::totally_ordered_with<decltype(a)> auto b) { return a < b ? b : a; };
    static_assert(!std::invocable<decltype(larger), int, const char*>);
    std::printf("%d %d %g\n", add(1, 2), add(1, 2.0), larger(1, 2.5));
    std::printf("%d %d\n", apply(3, [](int n) { return n * n; }, [](long n) { return n + 1; }), Range<int>().holds(1, 'a'));
    std::printf("%d\n", typeid(add(1, 2)) != typeid(add(1L, 2L)));
}
