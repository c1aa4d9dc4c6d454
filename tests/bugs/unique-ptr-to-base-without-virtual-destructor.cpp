#include <memory>
#include <string>
struct Shape { virtual double area() const = 0; };
struct Label : Shape { std::string text; double area() const override { return 0; } };
int main() {
    std::unique_ptr<Shape> shape = std::make_unique<Label>(); // cause
} // bug
