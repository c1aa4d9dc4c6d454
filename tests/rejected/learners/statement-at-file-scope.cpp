int x;
x = 5; // error
struct A { int y; y = 3; }; // error
