#include <algorithm>
#include <vector>
int main() { std::vector<int> v; int m = std::max_element(v.begin(), v.end()); } // error
