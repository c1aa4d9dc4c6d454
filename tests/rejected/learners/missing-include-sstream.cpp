#include <iostream>
int main() { std::stringstream text; } // error
