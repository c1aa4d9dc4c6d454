#include <iostream>
enum class C { R };
int main() { std::cout << C::R; int n = C::R; } // error
