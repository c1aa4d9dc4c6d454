// Growing, sorting, searching and copying vectors.
#include <algorithm>
#include <cstdio>
#include <vector>

unsigned next() {
    static unsigned long long state = 1;
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    return state >> 33;
}

int main() {
    unsigned long long total = 0;
    for (int round = 0; round < 100; ++round) {
        std::vector<unsigned> numbers;
        for (int index = 0; index < 20000; ++index) numbers.push_back(next() % 100000);
        std::vector<unsigned> sorted = numbers;
        std::sort(sorted.begin(), sorted.end());
        sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
        for (std::size_t index = 0; index < numbers.size(); index += 4)
            total += std::lower_bound(sorted.begin(), sorted.end(), numbers[index]) - sorted.begin();
    }
    std::printf("%llu\n", total);
}
