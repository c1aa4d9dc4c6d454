struct A { void f(); };
struct B : A { void f() override; }; // error
