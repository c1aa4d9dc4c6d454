// std::function moves a small callable as plain storage, whatever its members' types.
#include <cstdio>
#include <functional>

struct Constant {
    int value;
    int operator()() const { return value; }
};

[[gnu::noinline]] int alternate(std::function<int()>& first, std::function<int()>& second, int rounds) {
    const Constant* held = first.target<Constant>();
    int digits = 0;
    for (int i = 0; i < rounds; ++i) {
        digits = 10 * digits + held->value;
        first.swap(second);
    }
    return digits;
}

int main() {
    std::function<int()> one = Constant{1}, two = Constant{2};
    std::printf("%d\n", alternate(one, two, 4));
}
