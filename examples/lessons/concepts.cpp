// Concepts and if constexpr choose while compiling, and leave nothing of the choice behind.
// flags: -std=c++20
// show: lower --only half --only main
#include <concepts>
#include <iostream>

template <std::integral T>
T half(T value) {
    if constexpr (std::unsigned_integral<T>) return value >> 1;
    else return value / 2;
}

template <std::floating_point T>
T half(T value) {
    return value * 0.5;
}

int main() { std::cout << half(7) << half(7u) << half(7.0) << '\n'; }
