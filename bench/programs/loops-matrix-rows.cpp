// Matrices by rows: a product, a relaxation of heat, and shortest paths between all pairs.
#include <algorithm>
#include <cstdio>
#include <vector>

// Volatile, so that the inputs are unknown until run time.
volatile int order = 120;

using Rows = std::vector<std::vector<double>>;

void multiply(Rows& product, const Rows& left, const Rows& right) {
    int n = left.size();
    for (int i = 0; i < n; ++i)
        for (int k = 0; k < n; ++k)
            for (int j = 0; j < n; ++j) product[i][j] += left[i][k] * right[k][j];
}

void relax(std::vector<float>& next, const std::vector<float>& heat, int n) {
    for (int y = 1; y < n - 1; ++y)
        for (int x = 1; x < n - 1; ++x) {
            int at = y * n + x;
            next[at] = 0.25f * (heat[at - 1] + heat[at + 1] + heat[at - n] + heat[at + n]);
        }
}

void shorten(std::vector<std::vector<int>>& distance) {
    size_t n = distance.size();
    for (size_t via = 0; via < n; ++via)
        for (size_t from = 0; from < n; ++from) {
            int first = distance[from][via];
            for (size_t to = 0; to < n; ++to)
                distance[from][to] = std::min(distance[from][to], first + distance[via][to]);
        }
}

int main() {
    int n = order;
    Rows left(n, std::vector<double>(n)), right = left, product = left;
    std::vector<float> heat(n * n), next(n * n);
    std::vector<std::vector<int>> distance(n, std::vector<int>(n));
    long paths = 0;
    for (int round = 0; round < 60; ++round) {
        for (int i = 0; i < n; ++i)
            for (int j = 0; j < n; ++j) {
                left[i][j] = (i + j + round) % 7;
                right[i][j] = (i ^ j) * 0.125;
                distance[i][j] = i == j ? 0 : (i * 31 + j * 17 + round) % 97 + 1;
            }
        multiply(product, left, right);
        for (int x = 0; x < n; ++x) heat[x] = next[x] = 100;
        for (int step = 0; step < 100; ++step) {
            for (float& cell : heat) cell += 0.001f;
            relax(next, heat, n);
            heat.swap(next);
        }
        shorten(distance);
        for (const auto& row : distance)
            for (int length : row) paths += length;
    }
    printf("product %.3f\nheat %.4f\npaths %ld\n", product[n / 2][n / 3], heat[5 * n + n / 2], paths);
}
