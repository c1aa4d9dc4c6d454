struct A { virtual void f(); static int g(); };
virtual void A::f() { } // error
static int A::g() { return 1; } // error
