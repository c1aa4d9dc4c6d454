// A lambda captures what it uses, and a constant only if it does more than read it.
#include <cstdio>
#include <initializer_list>

struct Noisy {
    int id;
    Noisy(int id) : id(id) {}
    Noisy(const Noisy& other) : id(other.id) { std::printf("copy %d\n", id); }
};
struct Range { int low, high; constexpr int width() const { return high - low; } };

struct Widget {
    int size = 4;
    static int shared(int n) { return n; }
    int scaled(int n) const { return n * size; }
    void run() {
        auto plain = [=](auto n) { return shared(n); };
        auto member = [=](auto n) { return scaled(n); };
        std::printf("%zu %zu %d %d\n", sizeof plain, sizeof member, plain(2), member(2));
    }
};

template <class... Ts> void packs(Ts... values) {
    auto all = [=](auto extra) { return (extra + ... + values.id); };
    std::printf("%zu %d\n", sizeof all, all(1));
    (std::printf("%d\n", [=](auto extra) { return values.id + extra + int(sizeof(Ts)); }(10)), ...);
}

template <class T> int discarded(T t) {
    Noisy unused(9);
    return [&](auto u) {
        if constexpr (sizeof(u) > 100) return t.missing() + unused.id;
        else return t + u;
    }(1);
}

int main() {
    Noisy a(1), b(2), c(3);
    auto shadowed = [=](auto x) {
        { Noisy a(7); (void)a; }
        for (auto b : {x}) (void)b;
        return sizeof(a) + sizeof(decltype(b)) + [=](auto y) { return c.id + y; }(x);
    };
    std::printf("%zu %zu\n", sizeof shadowed, shadowed(1));
    Widget().run();
    packs(Noisy(4), Noisy(5));
    std::printf("%d\n", discarded(1));

    const int limit = 3;
    constexpr Range range{2, 9};
    constexpr int table[] = {5, 6, 7};
    constexpr const char* text = "text";
    auto reads = [](int i) { (void)limit; int row[limit] = {range.low}; return row[0] + (i ? range.high : limit) + text[i]; };
    int (*pointer)(int) = reads;
    auto still_constant = [limit] { constexpr int twice = 2 * limit; static_assert(twice == 6); return twice; };
    auto calls = [=] { return range.width(); };
    std::printf("%d\n", [&](int i) { return table[i]; }(2));
    auto nested = [&] { return [&] { return &limit; }(); };
    auto copy = [=] { return &limit; };
    std::printf("%d %d %zu %d %d %d\n", pointer(1), still_constant(), sizeof calls, calls(), nested() == &limit, copy() == &limit);
    struct Local { static int read() { return limit + range.high; } };
    auto kept = [&] { static const int* where = &limit; return where; };
    std::printf("%d %d\n", Local::read(), kept() == &limit);
}
