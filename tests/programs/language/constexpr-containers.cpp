// Containers and algorithms that run in the compiler.
#include <cstdio>
#include <initializer_list>

template <class T, int Capacity> class Vector {
    T items[Capacity]{};
    int count = 0;
public:
    constexpr Vector() = default;
    constexpr Vector(std::initializer_list<T> list) { for (const T &item : list) push(item); }
    constexpr void push(const T &item) { count < Capacity ? void(items[count++] = item) : throw "full"; }
    constexpr T *begin() { return items; }
    constexpr T *end() { return items + count; }
    constexpr const T *begin() const { return items; }
    constexpr const T *end() const { return items + count; }
    constexpr const T &operator[](int index) const { return items[index]; }
    constexpr int size() const { return count; }
};

template <class T> constexpr void exchange(T &a, T &b) { T old = a; a = b; b = old; }
template <class It, class Less> constexpr void sort(It first, It last, Less less) {
    if (last - first < 2) return;
    It split = first;
    for (It at = first; at != last - 1; ++at)
        if (less(*at, last[-1])) exchange(*at, *split++);
    exchange(*split, last[-1]);
    sort(first, split, less);
    sort(split + 1, last, less);
}

struct Entry { const char *name = ""; int score = 0; };
constexpr auto ranking = [] {
    Vector<Entry, 8> entries{{"ada", 30}, {"bob", 10}, {"cy", 50}, {"di"}};
    sort(entries.begin(), entries.end(), [](const auto &a, const auto &b) { return a.score > b.score; });
    return entries;
}();
static_assert(ranking[0].name[0] == 'c' && ranking.size() == 4);

template <int Limit> constexpr auto primes() {
    bool crossed[Limit] = {};
    Vector<short, Limit / 2> found;
    for (int n = 2; n < Limit; n++) {
        if (crossed[n]) continue;
        found.push(n);
        for (long multiple = long(n) * n; multiple < Limit; multiple += n) crossed[multiple] = true;
    }
    return found;
}
constexpr auto small_primes = primes<5000>();

struct Crc {
    unsigned table[256];
    constexpr Crc() : table() {
        for (unsigned n = 0; n < 256; ++n) {
            unsigned value = n;
            int bit = 8;
            do value = value & 1 ? 0xedb88320 ^ value >> 1 : value >> 1; while (--bit);
            table[n] = value;
        }
    }
    constexpr unsigned operator()(const char *text) const {
        unsigned crc = ~0u;
        while (char c = *text++) crc = table[(crc ^ c) & 255] ^ crc >> 8;
        return ~crc;
    }
};
constexpr Crc crc;
constexpr long fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

int main() {
    for (auto [name, score] : ranking) std::printf("%s=%d ", name, score);
    char sized[small_primes[10]];
    std::printf("\n%d %d %zu\n", small_primes.size(), small_primes[small_primes.size() - 1], sizeof sized);
    for (const char *word : {"start", "stop", "other"})
        switch (crc(word)) {
        case crc("start"): std::puts("starting"); break;
        case crc("stop"): std::puts("stopping"); break;
        default: std::printf("%08x\n", crc(word));
        }
    constexpr long large = fibonacci(30);
    std::printf("%ld\n", large);
}
