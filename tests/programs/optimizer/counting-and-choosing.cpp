// Loops that only count, choices without branches, and switches on known values.
#include <algorithm>
#include <cstdio>

volatile int five = 5;

void counting(int n, unsigned step) {
    int inner = -1, total = 0, last = 7;
    unsigned char narrow = 250;
    unsigned long wide = 1;
    for (int outer = 1; outer < n; ++outer)
        for (inner = -2; inner < n; ++inner) total += 3, narrow += step, wide -= step, last = n;
    std::printf("%d %d %d %lu %d\n", inner, total, narrow, wide, last);
}

int search(const int* cells, int count, int wanted) {
    int low = 0, high = count, side;
    do {
        int middle = (low + high) / 2;
        if (cells[middle] < wanted) low = middle + 1, side = low;
        else side = -high, high = middle;
    } while (low < high);
    return 100 * low + side;
}

int best(const int* cells, int count) {
    int found = 0;
    for (int i = 1; i < count; ++i)
        if (cells[i] > cells[found]) found = i;
    return found;
}

int nearest(const double* distances, int count) {
    int found = -1;
    double least = 8;
    for (int i = 0; i < count; ++i)
        if (distances[i] < least) least = distances[i], found = i;
    return 100 * found + least;
}

// The output may be one of the inputs.
__attribute__((noinline)) void merge(const int* from, int i, int middle, int end, int* to) {
    int j = middle, k = 0;
    while (i < middle && j < end)
        if (from[i] <= from[j]) to[k++] = from[i++];
        else to[k++] = from[j++];
    for (i = 1; i < end; ++i)
        if (from[i] < from[i - 1]) to[i] = 1, k += from[i];
        else to[i] = 2, k -= from[i];
    to[0] += k;
}

struct Node {
    int key;
    Node *left, *right;
};

int ceiling(const Node* node, int key) {
    const Node* found = nullptr;
    while (node)
        if (node->key < key) node = node->right;
        else found = node, node = node->left;
    return found ? found->key : -1;
}

bool holds(const Node* node, int key) {
    while (node && node->key != key) node = key < node->key ? node->left : node->right;
    return node;
}

inline int choose(unsigned long key, int value) {
    switch (key) {
    case 0: value += 1;
    default: value *= 2;
    case 1: value += 3; break;
    case 2: if (value > 4) break; value = 0;
    case 3: return -value;
    case 4: if (value) { case 5: value += 7; }
    case -1ul: value ^= 8;
    }
    return value;
}

inline int plain(signed char key, int value) {
    switch (key) {
    case -3 ... -1: value += 1;
    case 1: value *= 3; break;
    case 2: return 9;
    }
    return value;
}

int main() {
    for (int n = 0; n <= five; ++n) counting(n, five * 20);
    const int sorted[] = {1, 3, 3, 8, 9}, mixed[] = {4, 9, 2, 9, 1};
    for (int wanted = 0; wanted <= 2 * five; ++wanted) std::printf("%d ", search(sorted, five, wanted));
    const double distances[] = {9, __builtin_nan(""), 3, 3, 4};
    std::printf("%d %d %d\n", nearest(distances, five), nearest(distances, 2), std::min({five + 0, 7, 4, 6}));
    int runs[] = {1, 4, 9, 2, 3, 4, 7}, merged[7] = {};
    for (int* to : {merged, runs}) {
        merge(runs, 0, 3, five + 2, to);
        for (int i = 0; i < 7; ++i) std::printf("%d ", to[i]);
    }
    Node low{2, nullptr, nullptr}, high{7, nullptr, nullptr}, root{five, &low, &high};
    for (int key = 1; key < 9; ++key) std::printf("%d/%d ", ceiling(&root, key), holds(&root, key));
    int value = five;
    std::printf("\n%d\n%d %d %d %d ", best(mixed, five), choose(0, value), choose(1, value), choose(2, value), choose(3, value));
    std::printf("%d %d %d %d\n", choose(4, value), choose(5, value), choose(6, value), choose(-1ul, value));
    std::printf("%d %d %d %d\n", plain(-2, value), plain(0, value), plain(1, value), plain(2, value));
}
