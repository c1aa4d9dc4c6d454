int main() { int sq(int x) { return x * x; } return sq(2); } // error
