// flags: -std=c++23
// The parameter for the closure decides whether its copies can change.
#include <cstdio>

int kind(int&) { return 1; }
int kind(const int&) { return 2; }

struct Tally {
    int total = 0;
    auto copied() {
        return [*this](this auto&& self) { return kind(total); };
    }
};

int main() {
    const auto fixed = Tally().copied();
    std::printf("%d %d\n", Tally().copied()(), fixed());

    auto count = [calls = 0](this auto& self, int left) -> int { return ++calls, left ? self(left - 1) : calls; };
    int base = 10;
    auto on_a_copy = [=](this auto self) { return base += 5; };
    auto sees = [base](this auto&& self) { return kind(base) * 10 + [&] { return kind(base); }(); };
    const auto& constant = sees;
    int first = count(3), second = count(0);
    on_a_copy();
    std::printf("%d %d %d %d %d\n", first, second, on_a_copy(), sees(), constant());
}
