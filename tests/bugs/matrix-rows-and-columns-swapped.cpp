int main() {
    int grid[3][5] = {}; // cause
    for (int row = 0; row < 5; row++)
        for (int column = 0; column < 3; column++) grid[row][column] = row; // bug
}
