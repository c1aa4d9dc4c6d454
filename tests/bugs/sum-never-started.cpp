#include <iostream>
int main() {
    double marks[] = {61, 72.5, 80};
    double sum; // cause
    for (double mark : marks) sum += mark; // bug
    std::cout << sum / 3;
}
