struct C { C &operator++(); };
int main() { C c; c++; } // error
