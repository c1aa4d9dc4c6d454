// A sliding window: pushing and popping at both ends, and indexing.
#include <cstdio>
#include <deque>

unsigned next() {
    static unsigned long long state = 1;
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    return state >> 33;
}

int main() {
    unsigned long long total = 0;
    std::deque<unsigned> window(1000, 1);
    for (int round = 0; round < 30000000; ++round) {
        unsigned value = next();
        if (round % 4) {
            window.push_back(value);
            window.pop_front();
        } else {
            window.push_front(value);
            window.pop_back();
        }
        total += window[value % 1000];
    }
    std::printf("%llu\n", total);
}
