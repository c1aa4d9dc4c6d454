struct A { B *b; void f(B &x); }; // error
struct B { };
