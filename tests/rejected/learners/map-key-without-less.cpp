#include <map>
struct Point { int x; };
int main() { std::map<Point, int> m; m[Point{1}] = 2; } // error
