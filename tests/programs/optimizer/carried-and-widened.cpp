// Loops that load what the round before has stored, counters that index arrays, and calls that meet a base case.
#include <algorithm>
#include <cstdio>

#define APART __attribute__((noinline))

APART void prefix_sums(int* sums, const int* terms, int count) {
    for (int i = 1; i < count; ++i) sums[i] = sums[i - 1] + terms[i];
}

APART void downwards(double* cells, int count) {
    for (int i = count - 2; i >= 0; --i) cells[i] = cells[i + 1] / 2 + cells[i];
}

APART void beside_another_store(int* cells, int* other, int count) {
    for (int i = 1; i < count; ++i) cells[i] = cells[i - 1] + 1, other[i] *= 2;
}

APART void with_a_gap(int* cells, int count) {
    for (int i = 1; i < count; ++i) {
        int before = cells[i - 1];
        if (before % 3 == 0) continue;
        cells[i] = before + 1;
    }
}

APART void from_the_very_start(int* cells, int count) {
    for (int i = 0; i < count; ++i) cells[i] = i > 0 ? cells[i - 1] * 2 : 1;
}

APART int partition(int* cells, int count, int pivot) {
    int low = 0, high = count - 1;
    while (low <= high)
        if (cells[low] < pivot) ++low;
        else std::swap(cells[low], cells[high--]);
    return low * 100 + high;
}

APART unsigned backwards_from_the_end(const unsigned char* end, int count) {
    unsigned digest = 0;
    for (int i = -1; i >= -count; i -= 2) digest = digest * 7 + end[i] + unsigned(i) / 3 + (i < digest);
    return digest;
}

APART double in_groups(const float* cells, int width, unsigned short* marks) {
    double sum = 0;
    unsigned digest = 0;
    for (int count = 0; count < width; ++count) {
        for (int i = 0; i < count; ++i) sum = sum / 2 + cells[i * width];
        for (unsigned i = count; i > 1; i -= 2) digest = digest * 3 + i;
        for (const float* cell = cells + count; cell != cells;) sum -= *--cell;
        for (int i = count, j = 0; j <= i; --i, ++j) marks[j] += marks[i];
    }
    return sum + digest + marks[0] + marks[5];
}

struct Tree {
    Tree *left, *right;
    int value;
};

int height(const Tree* tree) { return tree ? 1 + std::max(height(tree->left), height(tree->right)) : 0; }

void print(const Tree* tree, int depth) {
    if (!tree) return;
    print(tree->left, depth + 1);
    if (std::printf("%d:%d ", depth, tree->value) && tree->value == 4) throw depth;
    print(tree->right, depth + 1);
}

void show(const int* cells) {
    for (int i = 0; i < 8; ++i) std::printf("%d%c", cells[i], i < 7 ? ' ' : '\n');
}

int main() {
    int cells[8] = {1, 2, 3, 4, 5, 6, 7, 8};
    prefix_sums(nullptr, nullptr, 1), from_the_very_start(nullptr, 0);
    prefix_sums(cells, cells, 8), show(cells);
    prefix_sums(cells + 1, cells, 7), show(cells);
    beside_another_store(cells, cells, 8), show(cells);
    with_a_gap(cells, 8), show(cells);
    from_the_very_start(cells, 8), show(cells);
    std::printf("%d\n", partition(cells, 8, 9)), show(cells);
    double halves[4] = {1, 2, 3, 4};
    downwards(halves, 4);
    const unsigned char bytes[] = "abcdefg";
    std::printf("%g %u\n", halves[0], backwards_from_the_end(bytes + 7, 7));

    float square[14 * 14];
    unsigned short marks[14] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14};
    for (int i = 0; i < 14 * 14; ++i) square[i] = i % 11;
    std::printf("%.4f\n", in_groups(square, 14, marks));

    Tree one{nullptr, nullptr, 1}, four{nullptr, nullptr, 4}, three{nullptr, &four, 3}, two{&one, &three, 2};
    try {
        print(&two, 0);
    } catch (int depth) {
        std::printf("%d %d\n", depth, height(&two));
    }
}
