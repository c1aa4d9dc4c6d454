struct Animal { virtual ~Animal() {} };
struct Dog : Animal {};
int main() { Animal *a = new Dog; Dog *d = a; } // error
