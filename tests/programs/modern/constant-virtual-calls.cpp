// flags: -std=c++20
// C++20 gives an object a dynamic type in a constant expression, which changes as it is built and destroyed.
#include <cstdio>
#include <typeinfo>

struct Shape {
    int *log, seen = sides();
    constexpr Shape(int *log) : log(log) {}
    constexpr virtual ~Shape() {
        if (log)
            *log = *log * 10 + sides() + 1;
    }
    constexpr virtual int sides() const { return 0; }
    constexpr virtual const Shape *self() const { return this; }
};
struct Named {
    int tag = 7;
    constexpr virtual char letter() const = 0;
};
struct Square : Shape, Named {
    using Shape::Shape;
    constexpr ~Square() override {
        if (log)
            *log = *log * 10 + sides();
    }
    constexpr int sides() const override { return 4; }
    constexpr char letter() const override { return 's'; }
    constexpr const Square *self() const override { return this; }
};
struct Circle : Shape {};

constexpr Square square(nullptr);
constexpr const Shape &shape = square;
static_assert(shape.sides() == 4 && shape.Shape::sides() == 0 && shape.seen == 0);
static_assert((shape.*&Shape::sides)() == 4);
static_assert(shape.self() == &shape);
static_assert(dynamic_cast<const Square *>(&shape) == &square);
static_assert(dynamic_cast<const Named &>(shape).letter() == 's');
static_assert(!dynamic_cast<const Circle *>(&shape));
static_assert(dynamic_cast<const void *>(&shape) == &square);
static_assert(&typeid(shape) == &typeid(Square));

constexpr int through_the_base() {
    int log = 0;
    Shape *made = new Square(&log);
    log = made->sides();
    delete made;
    return log;
}

int main() {
    constexpr int log = through_the_base();
    std::printf("%d %d %d %c\n", log, through_the_base(), shape.sides(), dynamic_cast<const Named &>(shape).letter());
}
