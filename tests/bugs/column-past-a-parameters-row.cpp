int total(int grid[][4], int rows) {
    int sum = 0;
    for (int row = 0; row < rows; row++)
        for (int column = 0; column <= 4; column++) sum += grid[row][column]; // bug
    return sum;
}
int main() { int grid[2][4] = {}; return total(grid, 2); }
