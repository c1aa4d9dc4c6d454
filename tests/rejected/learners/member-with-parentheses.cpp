#include <vector>
struct A { std::vector<int> v(10); }; // error
