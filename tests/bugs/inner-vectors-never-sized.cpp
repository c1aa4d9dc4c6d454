#include <vector>
int main() {
    std::vector<std::vector<int>> table(3);
    table[1][0] = 7; // bug
}
