// A structured binding makes one hidden object, and names its parts.
// show: lower --only main
#include <iostream>
#include <utility>

struct Point {
    int x, y;
};

std::pair<int, int> divide(int left, int right) { return {left / right, left % right}; }

int main() {
    Point point{1, 2};
    auto& [x, y] = point;
    auto [quotient, remainder] = divide(7, 2);
    x = quotient;
    y = remainder;
    std::cout << point.x << point.y << '\n';
}
