#include <iostream>
int main() { std::vector<int> v; } // error
