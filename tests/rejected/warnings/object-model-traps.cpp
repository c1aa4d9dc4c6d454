// flags: -Wall
#include <cstring>

struct Shape {
    virtual double area() const { return 0; }
    virtual void scale(double) {}
    Shape() { area(); } // warning
};
struct Disc : Shape {
    int radius, diameter;
    Disc() : diameter(2), radius(1) {} // warning
    void scale(int) {} // warning
};
struct Buffer {
    char *bytes = new char[8];
    ~Buffer() { delete[] bytes; }
};

void draw(Shape) {}

int main() {
    Disc disc;
    draw(disc); // warning
    Shape *shape = new Disc;
    delete shape; // warning
    Buffer first;
    Buffer second = first; // warning
    try {
        throw disc;
    } catch (Shape caught) { // warning
    }
}
