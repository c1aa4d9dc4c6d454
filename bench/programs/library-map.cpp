// Inserting into, searching and erasing from an ordered map.
#include <cstdio>
#include <map>

unsigned next() {
    static unsigned long long state = 1;
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    return state >> 33;
}

int main() {
    unsigned long long total = 0;
    std::map<unsigned, unsigned> counts;
    for (int round = 0; round < 2000000; ++round) {
        unsigned key = next() % 8192;
        if (round % 3 == 0) {
            counts[key] += round;
        } else if (auto found = counts.find(key); found != counts.end()) {
            total += found->second;
            if (round % 6 == 1) counts.erase(found);
        }
    }
    for (const auto& [key, count] : counts) total += key ^ count;
    std::printf("%llu\n", total);
}
