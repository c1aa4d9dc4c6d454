// flags: -std=c++20
struct Point {
    Point() = default;
    int x, y;
};

Point corner{1, 2};  // error
