// Loops that run in vectors, at the edges of what their lanes hold.
#include <algorithm>
#include <cstdio>
#include <vector>

volatile int length = 77;

// The product of two bytes is wider than its lanes.
__attribute__((noinline)) int product(const short* first, const short* second, int count) {
    signed char total = 1;
    for (int i = 0; i < count; ++i) total = total * first[i] * second[i];
    return total;
}

int main() {
    short first[100], second[100];
    for (int i = 0; i < 100; ++i) first[i] = 2 * i * i + 101, second[i] = 91 - 6 * i;
    std::printf("%d\n", product(first, second, length));

    std::vector<int> words(first, first + length);
    const std::vector<signed char> bytes(second, second + length);
    for (int at : {0, 60, 99})
        std::printf("%td %td %td\n", std::find(words.begin(), words.end(), int(first[at])) - words.begin(),
                    std::find(bytes.begin(), bytes.end(), (signed char)second[at]) - bytes.begin(),
                    std::find(bytes.begin(), bytes.end(), int(second[at])) - bytes.begin());
}
