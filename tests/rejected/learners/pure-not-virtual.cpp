struct A { void f() = 0; }; // error
