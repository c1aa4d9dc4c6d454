#include <iostream>
struct P { int x; std::ostream &operator<<(std::ostream &o, const P &p) { return o << p.x; } }; // error
int main() { P p; std::cout << p; }
