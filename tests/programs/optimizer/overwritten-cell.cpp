// Each round stores to one cell, which may be an element that a later round reads: even the very last.
#include <cstdio>

__attribute__((noinline)) void raise(int* to, const int* from, int* latest, int count) {
    for (int i = 0; i < count; ++i) {
        int value = from[i];
        *latest = value * 2;
        to[i] = value + 1;
    }
}

int main() {
    for (int position = 14; position < 20; ++position) {
        int from[20], to[20];
        for (int i = 0; i < 20; ++i) from[i] = i;
        raise(to, from, from + position, 17);
        std::printf("%d %d %d\n", to[15], to[16], from[position]);
    }
}
