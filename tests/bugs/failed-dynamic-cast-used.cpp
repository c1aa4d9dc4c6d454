struct Animal { virtual ~Animal() = default; };
struct Dog : Animal { int tricks = 0; void train() { tricks++; } };
struct Cat : Animal {};
int main() {
    Cat cat;
    Animal* animal = &cat;
    dynamic_cast<Dog*>(animal)->train(); // bug
}
