struct Animal { virtual ~Animal() {} };
struct Dog : Animal { void bark() {} };
int main() { Animal *a = new Dog; a->bark(); } // error
