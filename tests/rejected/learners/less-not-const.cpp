#include <set>
struct P { int x; bool operator<(const P &o) { return x < o.x; } };
int main() { std::set<P> s; s.insert(P{1}); } // error
