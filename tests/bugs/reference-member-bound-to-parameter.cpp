#include <iostream>
#include <string>
class Greeter {
    const std::string& name;
public:
    Greeter(std::string who) : name(who) {}
    void greet() const { std::cout << name; } // bug
};
int main() {
    Greeter greeter("Ada"); // cause
    greeter.greet();
}
