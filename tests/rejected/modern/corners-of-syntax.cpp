// flags: -std=c++23
#include <compare>

inline namespace outer::inner {} // error

constexpr int pick() {
    if consteval return 1; // error
    return 2;
}

struct Proxy {
    operator int&() const;
};
int&& moved = Proxy(); // error
long&& widened = Proxy();

auto order = &pick <=> &pick; // error
