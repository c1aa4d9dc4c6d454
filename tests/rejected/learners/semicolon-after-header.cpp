int f(int x); // error
{ return x; }
