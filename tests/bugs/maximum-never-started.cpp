#include <algorithm>
#include <iostream>
int main() {
    int best; // cause
    for (int score : {4, 9, 2}) best = std::max(best, score); // bug
    std::cout << best;
}
