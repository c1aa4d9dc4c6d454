#include <vector>
int main() { std::vector<int> v; v.erase(2); } // error
