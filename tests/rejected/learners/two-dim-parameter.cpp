void f(int a[][]) { } // error
void g(int **a);
int main() { int m[2][2]; g(m); } // error
