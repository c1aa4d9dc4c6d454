// A throw leaves by a second way out of each function, on which its objects are destroyed.
// show: lower --only check --only main
#include <iostream>
#include <stdexcept>
#include <string>

void check(int age) {
    std::string complaint = "too young";
    if (age < 18) throw std::invalid_argument(complaint);
}

int main() {
    try {
        check(7);
    } catch (const std::exception& error) {
        std::cout << error.what() << '\n';
    }
}
