#include <iostream>
struct Clock {
    int hours, minutes;
    Clock(int h, int m) : hours(h), minutes(m) {}
    Clock() { Clock(12, 0); }
};
int main() {
    Clock noon; // cause
    std::cout << noon.hours; // bug
}
