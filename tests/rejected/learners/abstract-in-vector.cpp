#include <vector>
struct Shape { virtual double area() const = 0; };
struct Circle : Shape { double area() const { return 1; } };
int main() { std::vector<Shape> v; v.push_back(Circle()); } // error
