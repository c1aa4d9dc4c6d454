struct Base { void print(int, int) {} };
struct Derived : Base { void print() {} };
int main() { Derived d; d.print(1, 2); } // error
