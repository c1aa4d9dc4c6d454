int add(int a, int b);
int main() { int a = 1, b = 2; return add(int a, int b); } // error
