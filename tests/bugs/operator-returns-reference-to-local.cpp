#include <iostream>
struct Money {
    int cents;
    Money& operator+(const Money& other) {
        Money sum{cents + other.cents}; // cause
        return sum;
    }
};
int main() {
    Money a{5}, b{7};
    std::cout << (a + b).cents; // bug
}
