#include <iostream>
struct P { int x; };
std::ostream operator<<(std::ostream o, const P &p) { o << p.x; return o; } // error
int main() { P p; std::cout << p; } // error
