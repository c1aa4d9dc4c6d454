#include <iostream>
struct P { int x; };
std::istream &operator>>(std::istream &i, const P &p) { return i >> p.x; } // error
