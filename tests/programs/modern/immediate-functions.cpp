// flags: -std=c++20
// 'consteval', 'constinit', '__builtin_bit_cast' and 'char8_t'.
#include <cstdio>
#include <typeinfo>

consteval int square(int n) { return n * n; }
consteval int fourth(int n) { return square(square(n)); }

struct Checked {
    const char *text;
    int length = 0;
    consteval Checked(const char *text) : text(text) {
        while (text[length])
            if (text[length++] == '%')
                throw "no formats here";
    }
};
int length_of(Checked checked = "four") { return checked.length; }

struct Range {
    double low, high;
    long steps[3];
};
consteval Range around(double middle) { return {middle - 1, middle + 1, {1, 2, 3}}; }
constexpr int table[] = {7, 8};
consteval const int &entry(int index) { return table[index]; }
template <class T> consteval T half(T value) { return value / 2; }

constinit int counter = fourth(3);
constinit thread_local const char *word = "word";

struct Halves {
    unsigned short low, high;
};
static_assert(__builtin_bit_cast(unsigned, 1.0f) == 0x3f800000);
static_assert(__builtin_bit_cast(Halves, 0x12345678).high == 0x1234);
static_assert(__builtin_bit_cast(double, __builtin_bit_cast(long, -2.5)) == -2.5);

template <unsigned N> struct Text {
    char bytes[N]{};
    consteval Text(const char (&text)[N]) {
        for (unsigned i = 0; i < N; ++i)
            bytes[i] = text[N - 1 - (i + 1) % N];
    }
};
template <Text T> const char *operator""_reversed() { return T.bytes; }

int kind(char) { return 1; }
int kind(char8_t) { return 8; }

int main(int count, char **) {
    Range range = around(5);
    auto cube = [](int n) consteval { return n * square(n); };
    std::printf("%d %d %d %s\n", ++counter, length_of("three"), length_of(), word);
    std::printf("%g %ld %d %g %d\n", range.high, around(0).steps[2], &entry(1) == table + 1, half(3.0), cube(2));
    std::printf("%x %d\n", __builtin_bit_cast(unsigned, float(count)), __builtin_bit_cast(Halves, count).low);
    std::printf("%s %d %d %d %s\n", "drawer"_reversed, kind('a'), kind(u8'a'), u8"é"[0], typeid(char8_t).name());
}
