#include <string>
int main() { std::string s = "4"; int n = s; } // error
