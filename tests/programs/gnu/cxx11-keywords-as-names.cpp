// flags: -std=c++98
#include <iostream>
#include <vector>
#define LATER(name) name
typedef unsigned short char16_t;
struct Null { template <class T> operator T*() const { return 0; } } nullptr;
template <bool> struct static_assert { enum { value = 3 }; };
int noexcept(int constexpr) { return constexpr + 1; }
int main() {
    int decltype = 1, alignas = 2, alignof = __alignof__(int), LATER(thread_local) = 5, typeof = 6;
    int* pointer = nullptr;
    std::vector<char16_t> units(2, 65);
    std::cout << noexcept(decltype) << alignas << alignof << thread_local << typeof << !pointer << units[1]
              << static_assert<true>::value << '\n';
}
