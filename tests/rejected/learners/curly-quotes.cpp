#include <iostream>
int main() {
    std::cout << “Hello, world” << std::endl; // error
    char c = ‘a’; // error
}
