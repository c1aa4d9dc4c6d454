// A base that is told its derived class can call it directly, with no vptr.
// show: lower --only Shape --only Square --only main
#include <iostream>

template <class Derived>
struct Shape {
    void report() const { std::cout << static_cast<const Derived*>(this)->area() << '\n'; }
};

struct Square : Shape<Square> {
    int side = 3;
    int area() const { return side * side; }
};

int main() {
    Square square;
    square.report();
}
