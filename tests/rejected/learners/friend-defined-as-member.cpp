#include <iostream>
class P { int x; public: friend std::ostream &operator<<(std::ostream &, const P &); };
std::ostream &P::operator<<(std::ostream &o, const P &p) { return o; } // error
