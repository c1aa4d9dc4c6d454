#include <iostream>
struct P { int x; std::ostream &operator<<(std::ostream &o) { return o << x; } };
int main() { P p; std::cout << p; } // error
