#include <cstdio>

#include "shared.h"

template <class T> void check(const char* name) {
    T other, chosen;
    std::memset(&other, 0, sizeof other);
    for (unsigned i = 0; i < sizeof chosen; i++) reinterpret_cast<unsigned char*>(&chosen)[i] = 0x81 + i;
    const T results[] = {Calls<T>::second(1, other, 2, chosen, 7), Calls<T>::crowded(1, 2, 3, 4, 5, 6, 7, 8, other, chosen, 7),
                         Calls<T>::variadic(1, 2.0, chosen)};
    std::printf("%s:", name);
    // The last six bytes of a long double are padding.
    unsigned compared = std::strstr(name, "long double") ? 26 : sizeof chosen;
    for (const T& result : results) {
        auto *got = reinterpret_cast<const char*>(&result), *wanted = reinterpret_cast<const char*>(&chosen);
        bool is_same = true;
        for (unsigned i = 0; i < compared; i++) is_same &= got[i] == wanted[i] || (compared == 26 && i % 16 >= 10);
        std::printf(" %d", is_same);
    }
    std::puts("");
}

int main() {
#define CHECK(...) check<__VA_ARGS__>(#__VA_ARGS__);
    EACH_TYPE(CHECK)
}
