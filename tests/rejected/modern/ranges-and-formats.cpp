// flags: -std=c++20
#include <algorithm>
#include <concepts>
#include <format>
#include <forward_list>
#include <list>
#include <ranges>
#include <string>
#include <vector>

struct Point {
    int x;
};

void sorting(std::list<int> list, std::vector<Point> points) {
    std::ranges::sort(list);   // error
    std::ranges::sort(points); // error
}

void pipelines(std::vector<int> numbers, std::forward_list<int> chain) {
    numbers | std::views::filter([](std::string text) { return text.empty(); }); // error
    chain | std::views::reverse;                                                 // error
}

void formats(std::string pattern) {
    const char* table = "{:8}";
    std::format(pattern, 1);       // error
    std::format(table, 1);         // error
    std::format("{}", Point{1});   // error
}

template <class T>
concept Shape = requires(T shape) {
    { shape.area() } -> std::same_as<double>;
};
struct Square {
    int area();
};
void draw(Shape auto);
void drawing() { draw(Square()); } // error
