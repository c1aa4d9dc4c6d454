#include <memory>
#include <vector>
int main() { std::vector<std::unique_ptr<int>> v; auto p = std::make_unique<int>(1); v.push_back(p); } // error
