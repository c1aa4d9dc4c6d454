#include <vector>
#include <algorithm>
struct S { std::vector<int> v; bool cmp(int a, int b) { return a < b; } void go() { std::sort(v.begin(), v.end(), cmp); } }; // error
