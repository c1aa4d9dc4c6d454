// A function wrapper with a small buffer, and a signal that binds member functions.
#include <cstddef>
#include <cstdio>
#include <new>
#include <type_traits>
#include <utility>

template <class> class Function;
template <class R, class... Args> class Function<R(Args...)> {
    struct Table { R (*call)(void *, Args &&...); void (*move)(void *, void *); void (*destroy)(void *); bool is_small; };
    template <class F> static constexpr bool fits = sizeof(F) <= 16 && std::is_nothrow_move_constructible_v<F>;
    template <class F> static F &stored(void *buffer) {
        if constexpr (fits<F>) return *static_cast<F *>(buffer);
        else return **static_cast<F **>(buffer);
    }
    template <class F> static constexpr Table table_for = {
        [](void *self, Args &&...args) -> R { return static_cast<R>(stored<F>(self)(std::forward<Args>(args)...)); },
        [](void *to, void *from) {
            if constexpr (fits<F>) new (to) F(std::move(stored<F>(from))), stored<F>(from).~F();
            else new (to) F *(&stored<F>(from));
        },
        [](void *self) { if constexpr (fits<F>) stored<F>(self).~F(); else delete &stored<F>(self); },
        fits<F>};
    alignas(std::max_align_t) unsigned char buffer[16];
    const Table *table = nullptr;

public:
    Function() = default;
    template <class F, class D = std::decay_t<F>, class = std::enable_if_t<!std::is_same_v<D, Function> && std::is_invocable_r_v<R, D &, Args...>>>
    Function(F &&f) : table(&table_for<D>) {
        if constexpr (fits<D>) ::new (buffer) D(std::forward<F>(f));
        else ::new (buffer) D *(new D(std::forward<F>(f)));
    }
    Function(Function &&other) noexcept : table(std::exchange(other.table, nullptr)) { if (table) table->move(buffer, other.buffer); }
    Function &operator=(Function other) { this->~Function(); return *new (this) Function(std::move(other)); }
    ~Function() { if (table) table->destroy(buffer); }
    R operator()(Args... args) { return table->call(buffer, std::forward<Args>(args)...); }
    bool is_small() const { return table->is_small; }
};

template <class... Args> class Signal {
    Function<void(Args...)> slots[4];
    int count = 0;
public:
    template <class F> void connect(F f) { slots[count++] = std::move(f); }
    template <class C, class R> void connect(C &object, R (C::*method)(Args...)) {
        connect([&object, method](Args... args) { (object.*method)(args...); });
    }
    void operator()(Args... args) { for (int i = 0; i < count; ++i) slots[i](args...); }
};

struct Token {
    bool owns = true;
    Token() = default;
    Token(Token &&other) noexcept { other.owns = false; }
    ~Token() { if (owns) std::puts("token released"); }
};
struct Display { virtual int show(int n, const char *unit) { return std::printf("%d %s\n", n, unit); } };
long square(long n) { return n * n; }
int which(Function<int(int)>) { return 1; }
int which(Function<int(const char *)>) { return 2; }

int main() {
    Function<double(int)> f = square;
    std::printf("%g %d\n", f(9), f.is_small());
    f = [token = Token(), a = 1.0, b = 2.0](int n) { return a + b * n; };
    std::printf("%g %d\n", f(9), f.is_small());
    f = [n = 0](int step) mutable { return n += step; };
    f(2);
    std::printf("%g %d %d\n", f(3), which([](int) { return 0; }), which([](const char *) { return 0; }));
    Display display;
    Signal<int, const char *> changed;
    changed.connect(display, &Display::show);
    changed.connect([token = Token()](auto n, auto) { std::printf("also %d\n", n); });
    changed(20, "degrees");
}
