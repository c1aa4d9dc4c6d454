// A search along a path of 100,000 nodes fits the usual stack of 8 MB with g++'s frames, however it recurs.
#include <cstdio>
#include <vector>

constexpr int length = 100000;
std::vector<std::vector<int>> neighbours(length);
std::vector<int> depths(length);

void search(int node, int depth) {
    depths[node] = depth;
    for (int next : neighbours[node])
        if (depths[next] == 0) search(next, depth + 1);
}

double by_table(int node);
double (*const table[])(int) = {by_table};
double by_table(int node) { return node == 0 ? 0 : table[0](node - 1) + table[0](0) * 2 + 1; }

double odd(int node);
double even(int node) { return node == 0 ? 0 : odd(node - 1) + odd(0) * 2 + 1; }
double odd(int node) { return node == 0 ? 0 : even(node - 1) + even(0) * 2 + 1; }

struct Term {
    virtual double value() const { return 1; }
} one;
struct Sum : Term {
    const Term *left = &one, *right = &one;
    double value() const override { return left->value() + right->value() * 2; }
};

int main() {
    for (int node = 1; node < length; ++node) neighbours[node - 1].push_back(node);
    search(0, 1);
    std::printf("%d\n", depths.back());

    std::vector<Sum> sums(length + length / 5);
    for (unsigned node = 1; node < sums.size(); ++node) sums[node].left = &sums[node - 1];
    std::printf("%g %g %g\n", by_table(length), even(length), sums.back().value());
}
