struct C { C operator+(const C &) const; };
void f(C a, C b) { a += b; } // error
