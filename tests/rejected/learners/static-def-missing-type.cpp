struct A { static int n; };
A::n = 0; // error
