int main() { int x = 1; if (x) { } else (x > 1) { } } // error
