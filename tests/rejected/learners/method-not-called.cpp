#include <iostream>
struct Box { int size() const { return 1; } };
int main() { Box b; std::cout << b.size; } // error
