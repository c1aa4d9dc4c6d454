// Tables of dynamic programming, sets of bits and a cipher, in plain arrays.
#include <algorithm>
#include <cstdint>
#include <cstdio>

// Volatile, so that the inputs are unknown until run time.
volatile int capacity = 5000;

int best[5001], previous[5001];
uint64_t seen[1024], fresh[1024];
char message[8192];

void pack(int limit, int weight, int worth) {
    for (int room = limit; room >= weight; --room) best[room] = std::max(best[room], best[room - weight] + worth);
}

void spread(int limit, int cost) {
    for (int room = 0; room <= limit; ++room) previous[room] = best[room] - cost;
    for (int room = 1; room <= limit; ++room)
        if (previous[room - 1] > best[room]) best[room] = previous[room - 1];
}

void merge(uint64_t* to, const uint64_t* from, int words) {
    while (words-- > 0) *to++ ^= *from++ >> 3;
}

void rotate(char* text, int size) {
    for (int i = 0; i < size; ++i) {
        char letter = text[i];
        if (letter >= 'a' && letter <= 'z') text[i] = letter == 'z' ? 'a' : letter + 1;
    }
}

int main() {
    int limit = capacity;
    for (int i = 0; i < limit; ++i) message[i] = ' ' + i * 7 % 95;
    unsigned state = 11;
    for (int round = 0; round < 15000; ++round) {
        state = state * 1664525 + 1013904223;
        pack(limit, 20 + (state >> 24), state >> 12 & 1023);
        spread(limit, round % 5);
        fresh[state >> 22] = state * 0x9e3779b97f4a7c15;
        merge(seen, fresh, limit / 5);
        rotate(message, limit);
    }
    printf("best %d\nseen %llx\nmessage %.20s\n", best[limit], (unsigned long long)seen[77], message + 9);
}
