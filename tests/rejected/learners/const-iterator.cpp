#include <vector>
int f(const std::vector<int> &v) { std::vector<int>::iterator it = v.begin(); return *it; } // error
