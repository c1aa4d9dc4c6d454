int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); } // bug
int main() { return factorial(15) == 0; }
