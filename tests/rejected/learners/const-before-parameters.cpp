struct A { int get() const; };
int A::get const() { return 1; } // error
