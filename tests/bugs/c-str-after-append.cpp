#include <iostream>
#include <string>
int main() {
    std::string line = "a line that is long enough for the heap";
    const char* start = line.c_str();
    line += line; // cause
    std::cout << start; // bug
}
