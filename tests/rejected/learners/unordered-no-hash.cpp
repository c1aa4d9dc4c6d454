#include <unordered_map>
struct P { int x; bool operator==(const P &o) const { return x == o.x; } };
int main() { std::unordered_map<P, int> m; m[P{1}] = 1; } // error
