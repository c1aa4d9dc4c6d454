int main() { double x = 2; return x ^ 2; } // error
