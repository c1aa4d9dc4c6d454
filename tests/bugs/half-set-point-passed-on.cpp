struct Point {
    int x;
    int y; // cause
};
int height(const Point& point) { return point.y; } // bug
int area(Point corner) { return corner.x * height(corner); }
int main() {
    Point corner;
    corner.x = 3;
    return area(corner);
}
