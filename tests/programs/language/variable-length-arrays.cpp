// GNU's variable-length arrays in several dimensions, with pointers into them and lambdas over them.
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <string>

long paths(int rows, int columns) {
    long ways[rows + 1][columns + 1];
    std::memset(ways, 0, sizeof ways);
    ways[0][1] = 1;
    for (int i = 1; i <= rows; i++)
        for (int j = 1; j <= columns; j++) ways[i][j] = ways[i - 1][j] + ways[i][j - 1];
    return ways[rows][columns];
}

int main() {
    int n = 3, m = 4;
    int grid[n][m] = {{0}}, cube[2][n][m][2] = {}, counter = 0;
    m = 100;
    for (auto &row : grid)
        for (int &cell : row) cell = ++counter * 7 % 10;
    std::sort(grid[1], grid[1] + 4);
    std::printf("%zu %zu %zu %zu %ld\n", sizeof grid, sizeof grid[0], sizeof cube, sizeof cube[1][0], paths(10, 7));

    auto row = grid;
    row += 2;
    --row;
    int(*same)[n + 1] = (decltype(same))row;
    std::printf("%d %d %td %d ", (*row)[3], row[-1][0], &grid[2] - grid, same[1][1]);
    std::printf("%d\n", **row++);

    cube[1][2][3][1] = 9;
    bool seen[n];
    auto mark = [&](int i) { return seen[i] = i % 2 == 0; };
    auto last = [&seen, n] { return seen[n - 1]; };
    std::printf("%d ", mark(n - 1));
    std::printf("%d %d\n", last(), cube[1][2][3][1] + cube[1][2][3][0]);

    std::string words[n][n];
    words[2][1] = "a string that is too long to be stored in place";
    std::printf("%s%s\n", words[2][1].c_str(), words[1][2].c_str());
}
