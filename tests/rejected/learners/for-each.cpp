#include <vector>
int main() { std::vector<int> v; for each (int x in v) { } } // error
