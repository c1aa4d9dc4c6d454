#include <cstdlib>
struct Point { int x, y; };
int main() {
    Point* origin = new Point{}; // cause
    std::free(origin); // bug
}
