// A smart pointer is a class whose destructor the compiler calls. Passing one by value hands the object over.
// show: lower --no-unwinding --only main --only consume
#include <iostream>
#include <memory>

struct Lamp {
    int watts = 40;
};

void consume(std::unique_ptr<Lamp> lamp) { std::cout << lamp->watts << '\n'; }

int main() {
    auto owner = std::make_unique<Lamp>();
    consume(std::move(owner));
    auto first = std::make_shared<Lamp>();
    auto second = first;
    std::cout << second.use_count() << '\n';
}
