class A { int x; public: A() {} };
class B : public A { int f() { return x; } }; // error
