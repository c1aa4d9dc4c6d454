// A program may define as a macro any name that the standard does not use, also before it includes a header.
#define A 1
#define N 10
#define Size 3
#define Key 5
#define Index(row) (row + 1)

#include <algorithm>
#include <array>
#include <iostream>
#include <map>
#include <vector>

int main() {
    std::vector<int> numbers{N, Size, Index(A)};
    std::sort(numbers.begin(), numbers.end());
    std::map<int, std::array<int, Size>> rows{{Key, {A}}};
    std::cout << numbers[0] << rows[Key][0] << '\n';
}
