int main() { int new = 1; int class = 2; } // error
