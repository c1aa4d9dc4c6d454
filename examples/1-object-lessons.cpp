// Chapter 1, Object Lessons: what a class costs beside a C struct.
#include <cstdio>

struct Plain {
    float x, y;
};

class Point {
public:
    Point(float x, float y) : x(x), y(y) { ++count; }
    float sum() const { return x + y; }
    static int count;

private:
    float x, y;
};

int Point::count = 0;

struct Animal {
    int legs = 4;
    virtual const char* sound() const { return "..."; }
};

struct Bear : Animal {
    int honey = 2;
    const char* sound() const override { return "growl"; }
};

void listen(const Animal& animal) {
    std::printf("%s\n", animal.sound());
}

int main() {
    Point point(1, 2);
    std::printf("%g from %d point\n", point.sum(), Point::count);
    std::printf("Plain %zu, Point %zu, Animal %zu\n", sizeof(Plain), sizeof(Point), sizeof(Animal));

    Bear bear;
    Animal sliced = bear;
    listen(bear);
    listen(sliced);
}
