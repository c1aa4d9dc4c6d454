// show: lower
// show: lower --only greet --mangled
#include <iostream>
#include <string>

void greet(const std::string& name, int times) {
    std::cout << "Hello, " << name << " x" << times << std::endl;
}

int main() {
    std::string name = "*/";
    try {
        greet(name, std::stoi(name));
    } catch (...) {
        return 1;
    }
}
