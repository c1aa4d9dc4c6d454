// memcpy moves bytes, whatever its pointers are declared to point at.
#include <cstdio>
#include <cstring>

__attribute__((noinline)) float sum_of_patterns(unsigned* bytes, const float* number, int count) {
    float sum = 0;
    for (int i = 0; i < count; ++i) {
        unsigned pattern = 0x3f800000 + (i << 23);
        std::memcpy(bytes, &pattern, sizeof pattern);
        sum += *number;
    }
    return sum;
}

__attribute__((noinline)) unsigned sum_of_exponents(const unsigned* bytes, float* number, int count) {
    unsigned sum = 0;
    for (int i = 0; i < count; ++i) {
        *number *= 2;
        unsigned pattern;
        std::memcpy(&pattern, bytes, sizeof pattern);
        sum += pattern >> 23;
    }
    return sum;
}

struct Padded {
    char tag;
    int value;
};

__attribute__((noinline)) void pack(unsigned char* bytes, char tag, int value) {
    Padded padded;
    std::memset(&padded, 0, sizeof padded);
    padded.tag = tag, padded.value = value;
    std::memcpy(bytes, &padded, sizeof padded);
}

__attribute__((noinline)) long bits_of(double number) {
    long bits;
    return *static_cast<long*>(std::memcpy(&bits, &number, sizeof bits));
}

int main() {
    unsigned char packed[sizeof(Padded)];
    std::memset(packed, 9, sizeof packed);
    pack(packed, 1, 2);
    for (int byte : packed) std::printf("%d ", byte);
    std::printf("%lx\n", bits_of(-0.5));
    float number = 0;
    unsigned* bytes = reinterpret_cast<unsigned*>(&number);
    std::printf("%g\n", sum_of_patterns(bytes, &number, 4));
    std::printf("%u\n", sum_of_exponents(bytes, &number, 4));
}
