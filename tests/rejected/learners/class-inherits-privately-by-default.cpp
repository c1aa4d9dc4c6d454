struct Animal { void eat() {} };
class Dog : Animal {};
int main() { Dog d; d.eat(); } // error
