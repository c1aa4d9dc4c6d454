#include <iostream>
#include <string>
int main() { std::string s; std::cin.getline(s, 10); } // error
