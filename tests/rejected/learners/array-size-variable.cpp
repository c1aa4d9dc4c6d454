#include <array>
int main() { int n = 3; std::array<int, n> a; } // error
