// flags: -w
#include <cstdio>
#include <list>

// The nearest class hides what it inherits, also from those that inherit from it.
struct Value {
    explicit Value(int) { std::puts("Value"); }
};
struct Implicit : Value {
    using Value::Value;
    Implicit(int number) : Value(number) { std::puts("Implicit"); }
};
struct Top : Implicit {
    using Implicit::Implicit;
};

template <class Host> struct Peeking {
    int peek() { return static_cast<Host*>(this)->secret; }
};
template <template <class> class Policy> class Safe : public Policy<Safe<Policy>> {
    template <class> friend class Policy;
    int secret = 5;
};

// g++ lets C++20's `auto` parameters through.
auto twice(const auto& value);
auto twice(const auto& value) { return value + value; }
struct Printer {
    Printer(auto... values) { (print(values, 1), ...); }
    void print(auto value, int count) const;
};
void Printer::print(auto value, int count) const { std::printf("%g %d\n", double(value), count); }

int main() {
    Top top(1);
    Printer(Safe<Peeking>().peek(), twice(1.25), twice(3));
    std::list<int> numbers{2, 1};
    void (std::list<int>::*sort)() = &std::list<int>::sort;
    (numbers.*sort)();
    std::printf("%d\n", numbers.front());
}
