#include <iostream>
#include <string>
int main() {
    std::string greeting = "Dear ";
    const char* start = greeting.c_str();
    greeting += "Professor Montgomery"; // cause
    std::cout << start << "\n"; // bug
}
