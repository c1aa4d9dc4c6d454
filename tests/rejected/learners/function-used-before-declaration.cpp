int main() { return twice(2); } // error
int twice(int x) { return 2 * x; }
