#include <cstdint>

void clear(float* lanes, int count) {
    for (int lane = 0; lane <= count; ++lane) lanes[lane] = 0; // bug
}

int main() {
    alignas(64) float lanes[16]; // cause
    if (reinterpret_cast<std::uintptr_t>(lanes) % 64 != 0) return 2;
    clear(lanes, 16);
}
