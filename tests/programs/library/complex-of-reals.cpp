#include <complex>
#include <iostream>

int main() { std::cout << std::norm(3) << std::conj(2.5) << '\n'; }
