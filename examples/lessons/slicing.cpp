// A copy into a base takes the base's members, and gets the base's vptr.
// show: lower --only Animal__copy_ctor --only by_value --only by_reference --only main
#include <iostream>

struct Animal {
    virtual const char* sound() const { return "..."; }
};

struct Dog : Animal {
    const char* sound() const override { return "woof"; }
};

void by_value(Animal animal) { std::cout << animal.sound() << '\n'; }
void by_reference(const Animal& animal) { std::cout << animal.sound() << '\n'; }

int main() {
    Dog dog;
    by_value(dog);
    by_reference(dog);
}
