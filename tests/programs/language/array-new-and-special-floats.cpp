#include <cstdio>
#include <cstring>

int main() {
    char* word = new char[]{"glass"};
    std::puts(word);
    delete[] word;

    double signaling = __builtin_nans("");
    unsigned long bits;
    std::memcpy(&bits, &signaling, sizeof bits);
    std::printf("%lx %zu\n", bits, sizeof __builtin_expect(1, 1));
}
