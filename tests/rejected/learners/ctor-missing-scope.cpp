struct A { A(int); int x; };
A(int v) { x = v; } // error
