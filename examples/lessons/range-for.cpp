// A range-for asks once for the two ends of its range, and steps from one to the other.
// show: lower --no-unwinding --only main
#include <iostream>
#include <map>
#include <string>

int main() {
    std::map<std::string, int> stock;
    stock["apples"] = 3;
    for (const auto& entry : stock) {
        std::cout << entry.first << entry.second << '\n';
    }
}
