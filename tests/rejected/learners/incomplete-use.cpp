struct B;
struct A { B *b; int f() { return b->x; } }; // error
struct B { int x; };
