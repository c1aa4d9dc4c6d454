// Sums, counts and extremes of samples, by hand and through <algorithm> and <numeric>.
#include <algorithm>
#include <cstdio>
#include <numeric>
#include <string>
#include <vector>

// Volatile, so that the inputs are unknown until run time.
volatile int count = 6000;

struct Range {
    int least, most;
};

Range rangeOf(const std::vector<int>& samples) {
    Range range{samples[0], samples[0]};
    for (int sample : samples) {
        if (sample < range.least) range.least = sample;
        range.most = std::max(range.most, sample);
    }
    return range;
}

int countWithin(const std::vector<int>& samples, int low, int high) {
    int found = 0;
    for (size_t i = 0; i < samples.size(); ++i)
        if (samples[i] >= low && samples[i] < high) ++found;
    return found;
}

int dot(const std::vector<short>& first, const std::vector<short>& second) {
    int total = 0;
    for (unsigned i = 0; i < first.size(); ++i) total += first[i] * second[i];
    return total;
}

int main() {
    std::vector<int> samples(count);
    std::vector<short> weights(count), levels(count);
    std::string text(count, ' ');
    unsigned state = 3;
    auto next = [&] { return (state = state * 1664525 + 1013904223) >> 16; };
    for (int i = 0; i < count; ++i) {
        samples[i] = next() - 30000;
        weights[i] = next() % 200 - 100;
        levels[i] = next() % 50;
        text[i] = 'a' + next() % 26;
    }
    long long total = 0;
    for (int round = 0; round < 12000; ++round) {
        samples[next() % samples.size()] = next() - 30000;
        levels[next() % levels.size()] = next() % 50;
        Range range = rangeOf(samples);
        total += range.most - range.least + countWithin(samples, -round, round) + dot(weights, levels);
        total += std::accumulate(samples.begin(), samples.end(), 0LL);
        total += std::count(text.begin(), text.end(), 'a' + round % 26);
        total += std::count_if(samples.begin(), samples.end(), [](int sample) { return sample % 2 == 0; });
    }
    printf("total %lld\n", total);
}
