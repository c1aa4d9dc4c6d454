// flags: -std=c++20
// show: lower --no-unwinding --only lists --only computed --only standard_names --only reads
#include <algorithm>
#include <chrono>
#include <format>
#include <iomanip>
#include <iostream>
#include <string>
#include <vector>

// Nothing is left of the count of finished elements, which only an exception needs.
void lists() {
    std::vector<std::string> words{"one", "two"};
    std::vector<int> numbers;
    numbers.push_back(3);
    words.emplace_back("three");
}

struct Size { int width, height; };
consteval Size square(int side) { return {side, side}; }

std::string computed() {
    Size size = square(4);
    return std::format("{} wide", size.width);
}

void standard_names(int (&numbers)[3], std::chrono::milliseconds pause) {
    using namespace std::string_literals;
    std::ranges::sort(numbers);
    std::cout << std::setw(3) << pause.count() << "ms"s << std::endl;
}

// The reason stands on the line that reads the vtable.
void reads() {
    for (int number; std::cin >> number;) {}
}
