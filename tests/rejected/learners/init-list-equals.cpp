struct A { int x; A(int v) : x = v { } }; // error
