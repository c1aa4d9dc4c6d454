// flags: -std=c++23
#include <array>
#include <compare>
#include <cstdio>
#include <functional>
#include <limits>
#include <memory>

char sign(std::partial_ordering order) { return order < 0 ? '<' : order > 0 ? '>' : order == 0 ? '=' : '?'; }

template <class Real> void reals() {
    Real nan = std::numeric_limits<Real>::quiet_NaN(), infinity = std::numeric_limits<Real>::infinity();
    for (Real a : {-nan, -infinity, Real(-0.0), Real(1), nan})
        for (Real b : {-nan, Real(0), nan})
            std::printf("%c%c%c ", sign(std::strong_order(a, b)), sign(std::weak_order(a, b)),
                        sign(std::partial_order(a, b)));
    std::puts("");
}

namespace shop {
struct Backwards {
    int value;
    friend std::strong_ordering strong_order(Backwards a, Backwards b) { return b.value <=> a.value; }
};
struct Old {
    double value;
    bool operator==(const Old& other) const { return value == other.value; }
    bool operator<(const Old& other) const { return value < other.value; }
};
} // namespace shop

static_assert(std::strong_order(-0.0, 0.0) < 0 && !std::invocable<decltype(std::strong_order), int, long>);
static_assert(!std::invocable<decltype(std::weak_order), shop::Old, shop::Old>);

struct Sided {
    int operator()() & { return 1; }
    int operator()() && { return 2; }
    int operator()() const& { return 3; }
};
static_assert(!std::is_constructible_v<std::move_only_function<int() noexcept>, Sided>);
static_assert(!std::is_invocable_v<const std::move_only_function<int()>&>);

void callables() {
    std::move_only_function<int(int)> small = [owned = std::make_unique<int>(4)](int n) { return *owned + n; };
    std::move_only_function<int(int)> large = [table = std::array{1, 2, 3, 4, 5, 6, 7, 8}](int n) { return table[n]; };
    small.swap(large);
    auto moved = std::move(small);
    std::printf("%d %d %d ", moved(7), large(1), small == nullptr);
    large = nullptr;
    moved = static_cast<int (*)(int)>(nullptr);
    small = [](long n) noexcept { return char(n); };
    std::printf("%d %d %d ", bool(large), bool(moved), small(3));

    std::move_only_function<int()> plain(std::in_place_type<Sided>);
    std::move_only_function<int() &&> once = Sided();
    std::move_only_function<int() const> constant = Sided();
    std::move_only_function<void(std::unique_ptr<int>, int&)> sink = [](auto from, int& to) { return to = *from; };
    int taken = 0;
    sink(std::make_unique<int>(9), taken);
    std::printf("%d %d %d %d %zu\n", plain(), std::move(once)(), constant(), taken, sizeof plain);
}

int main() {
    reals<float>();
    reals<long double>();
    shop::Old nan{std::numeric_limits<double>::quiet_NaN()};
    std::printf("%c%c%c\n", sign(std::partial_order(shop::Backwards{1}, shop::Backwards{2})),
                sign(std::compare_strong_order_fallback(shop::Old{1}, shop::Old{2})),
                sign(std::compare_partial_order_fallback(nan, nan)));
    callables();
}
