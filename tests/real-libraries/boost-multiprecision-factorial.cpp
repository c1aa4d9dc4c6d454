#include <boost/multiprecision/cpp_dec_float.hpp>
#include <boost/multiprecision/cpp_int.hpp>
#include <iostream>

using namespace boost::multiprecision;

int main() {
    cpp_int factorial = 1;
    for (int i = 1; i <= 40; ++i)
        factorial *= i;
    std::cout << factorial << ' ' << factorial / 12345 % 1000 << ' ' << gcd(factorial, cpp_int(1) << 70) << '\n';
    std::cout << cpp_rational(1, 3) + cpp_rational(2, 7) << '\n';
    std::cout << std::setprecision(40) << sqrt(cpp_dec_float_50(2)) << '\n';
}
