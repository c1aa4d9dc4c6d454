struct Counter { int n; static int get() { return n; } }; // error
