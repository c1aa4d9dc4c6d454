// not g++: it evaluates the second index first, against [expr.sub]
#include <cstdio>

int grid[3][3] = {{0, 1, 2}, {10, 11, 12}, {20, 21, 22}};

int main() {
    int row = 1;
    std::printf("%d\n", grid[row][row++]);
    row = 1;
    grid[row][row = 2] = 99;
    std::printf("%d %d\n", grid[1][2], grid[2][2]);
}
