#include <cstdio>
#include <cstring>
int main() { int n; char b[9]; scanf_s("%d", &n); strcpy_s(b, 9, "a"); } // error
