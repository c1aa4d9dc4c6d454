// Each line shows the constructions, copies, moves and destructions that one form of code leaves.
#include <cstdio>
#include <initializer_list>
#include <utility>

struct Noisy {
    int n;
    Noisy(int n = 0) : n(n) { std::printf("+%d ", n); }
    Noisy(const Noisy& other) : n(other.n + 100) { std::printf("copy%d ", n); }
    Noisy(Noisy&& other) : n(other.n + 1000) { std::printf("move%d ", n); }
    Noisy& operator=(const Noisy& other) { std::printf("=copy%d ", other.n); return *this; }
    Noisy& operator=(Noisy&& other) { std::printf("=move%d ", other.n); return *this; }
    ~Noisy() { std::printf("-%d ", n); }
    Noisy operator-(Noisy other) const { return n - other.n; }
};

struct Grid { Noisy cells[2][2]; };
struct Extended : Noisy { Noisy extra; };
struct Large { long a, b, c; };

void here() { std::printf("| "); }
Noisy make(int n) { return n; }
Noisy either(bool first) { Noisy x(1), y(2); if (first) return x; return y; }
Noisy from_inner_block() { { Noisy x(3); return x; } }
Noisy from_conditional(bool first) { Noisy x(1), y(2); return first ? x : y; }
Noisy from_parameter(Noisy parameter) { return parameter; }
Noisy in_parentheses() { Noisy x(4); return (x); }
Noisy moved() { Noisy x(5); return std::move(x); }
Noisy from_try() { Noisy x(6); try { return x; } catch (...) { return x; } }
Large rotated(const Large& old) { Large next; next.a = old.b; next.b = old.c; next.c = old.a; return next; }

#define SHOW(...) { __VA_ARGS__; } std::puts("// " #__VA_ARGS__)

int main(int argc, char**) {
    SHOW(either(true));
    SHOW(from_inner_block());
    SHOW(from_conditional(true));
    SHOW(from_parameter(1));
    SHOW(in_parentheses());
    SHOW(moved());
    SHOW(from_try());
    SHOW(Noisy a = Noisy(Noisy(make(1))));
    SHOW(Noisy a = std::move(make(1)));
    SHOW(Noisy a(9); Noisy b = argc ? a : make(2); Noisy c = !argc ? a : make(3));
    SHOW(make(3) - make(2) - make(1));
    SHOW(const Noisy& r = static_cast<const Noisy&>(make(1)); here());
    SHOW(Noisy&& r = std::move(make(1)); here());
    SHOW(const int& r = make(1).n; here());
    SHOW(auto&& r = Grid{}.cells[1][0]; here());
    SHOW(Grid a; Grid b = a; b = a; b = std::move(a));
    SHOW(Extended a{{1}, 2}; Extended b = a);
    SHOW(for (Noisy each : {make(1), make(2)}) here());
    SHOW(Noisy row[2] = {1, 2}; auto closure = [row, own = make(3)] {}; auto twin = closure);
    SHOW(try { Noisy x(1); throw x; } catch (Noisy y) { here(); });
    SHOW(Large l{1, 2, 3}; l = rotated(l); std::printf("%ld %ld %ld ", l.a, l.b, l.c));
}
