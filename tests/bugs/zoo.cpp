#include <iostream>
#include <vector>

struct Cat {
    const char* food() const { return "fish"; }
    int lives = 9;
};

void feed(const Cat* cat) {
    std::cout << cat->food() << '\n'; // bug
}

int main() {
    Cat* tom = new Cat;
    std::vector<Cat*> pets{tom};
    delete pets[0]; // cause
    feed(tom);
}
