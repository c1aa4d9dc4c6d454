// A template makes a derived class for each type, and a virtual call forgets which it was.
// show: lower --no-unwinding --only Printable__ctor_int --only print --only main
#include <iostream>
#include <memory>

class Printable {
    struct Concept {
        virtual ~Concept() = default;
        virtual void print() const = 0;
    };
    template <class T>
    struct Model : Concept {
        T value;
        Model(T value) : value(value) {}
        void print() const override { std::cout << value << '\n'; }
    };
    std::unique_ptr<Concept> held;

public:
    template <class T>
    Printable(T value) : held(new Model<T>(value)) {}
    void print() const { held->print(); }
};

void show(const Printable& printable) { printable.print(); }

int main() {
    show(42);
    show(2.5);
}
