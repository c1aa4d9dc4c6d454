#include <string>
int main() { std::string s; switch (s) { default: break; } } // error
