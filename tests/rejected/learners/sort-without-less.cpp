#include <algorithm>
#include <vector>
struct Point { int x; };
int main() { std::vector<Point> v(2); std::sort(v.begin(), v.end()); } // error
