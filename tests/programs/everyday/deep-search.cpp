// A search along a path of 100,000 nodes fits the usual stack of 8 MB with g++'s frames.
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

int main() {
    for (int node = 1; node < length; ++node) neighbours[node - 1].push_back(node);
    search(0, 1);
    std::printf("%d\n", depths.back());
}
