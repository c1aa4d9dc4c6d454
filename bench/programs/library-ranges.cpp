// Pipelines of views over a vector and over counted numbers.
#include <cstdio>
#include <ranges>
#include <vector>

// Volatile, so that the inputs are unknown until run time.
volatile int count = 5000;

long oddSquares(const std::vector<int>& numbers) {
    long total = 0;
    auto odd = [](int number) { return number % 2 != 0; };
    for (long square : numbers | std::views::filter(odd) | std::views::transform([](int n) { return long{n} * n; }))
        total += square;
    return total;
}

unsigned scrambled(int limit, unsigned key) {
    unsigned total = 0;
    for (unsigned value : std::views::iota(0, limit) | std::views::transform([key](int n) { return n * key >> 3; }))
        total ^= value;
    return total;
}

long lastOnes(const std::vector<int>& numbers, int skipped, int taken) {
    long total = 0;
    for (int number : numbers | std::views::reverse | std::views::drop(skipped) | std::views::take(taken)) total += number;
    return total;
}

int main() {
    std::vector<int> numbers;
    for (int i = 0; i < count; ++i) numbers.push_back(i * 7 % 1000);
    long total = 0;
    for (int round = 0; round < 15000; ++round) {
        numbers[round % numbers.size()] += 2;
        total += oddSquares(numbers) + scrambled(count, round) + lastOnes(numbers, round % 100, count / 2);
    }
    printf("total %ld\n", total);
}
