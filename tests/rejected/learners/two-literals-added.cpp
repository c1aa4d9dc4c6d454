#include <string>
int main() { std::string s = "a" + "b"; } // error
