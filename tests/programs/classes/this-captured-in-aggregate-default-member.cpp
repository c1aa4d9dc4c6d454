// A lambda in a default member initialiser has one type, and captures each aggregate that it initialises.
#include <cstdio>
#include <functional>
#include <string>

struct Options {
    int base = 5;
    std::function<int()> next = [this] { return base + 1; };
    std::function<int()> twice = [&] { return 2 * next(); };
};
struct Outer {
    Options inner{20};
    std::function<int()> sum = [=] { return inner.next() + extra; };
    int extra = 100;
};

template <class T> struct Noisy {
    Noisy() { puts("made"); }
    Noisy(const Noisy &) { puts("copied"); }
};
struct Job {
    std::function<void()> run = [noisy = Noisy<int>()] {};
};
static_assert(!noexcept(Job{}));

int main() {
    Options a{}, b{10}, c, row[2] = {{1}, {2}};
    printf("%d %d %d %d %d\n", a.next(), b.next(), c.next(), b.twice(), row[1].twice());
    Outer first{}, second{{7}};
    printf("%d %d\n", first.sum(), second.sum());
    Job job{};
}
