#include <cstdio>
#include <string>
int main() { std::string s = "a"; puts(s); } // error
