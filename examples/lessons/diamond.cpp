// Two bases share one virtual base, which only the most derived class builds, and which the vtable helps to find.
// show: layout Assistant --abi itanium,msvc-x64
// show: lower --no-unwinding --only Assistant::Assistant --only greet
#include <iostream>
#include <string>

struct Person {
    std::string name;
};

struct Student : virtual Person {
    int year = 2;
};

struct Teacher : virtual Person {
    int hours = 8;
};

struct Assistant : Student, Teacher {
    Assistant(const std::string& name) : Person{name} {}
};

void greet(const Teacher& teacher) { std::cout << teacher.name << '\n'; }

int main() {
    Assistant assistant("Ada");
    greet(assistant);
}
