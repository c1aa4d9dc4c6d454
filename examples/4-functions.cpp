// Chapter 4, The Semantics of Function: virtual calls, thunks and pointers to member functions.
#include <cstdio>

struct Shape {
    virtual int area() const = 0;
};

struct Printable {
    virtual void print() const = 0;
};

struct Square : Shape, Printable {
    int side;
    Square(int side) : side(side) {}
    int area() const override { return side * side; }
    void print() const override { std::printf("a square of side %d\n", side); }
    int perimeter() const { return 4 * side; }
};

void show(const Square* square) {
    const Printable* printable = square;
    printable->print();
}

int measure(const Square& square, int (Square::*method)() const) {
    return (square.*method)();
}

int main() {
    Square square(3);
    show(&square);
    int area = measure(square, &Square::area);
    int perimeter = measure(square, &Square::perimeter);
    std::printf("area %d, perimeter %d\n", area, perimeter);
}
