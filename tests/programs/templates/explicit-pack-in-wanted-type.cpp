// Elements of a pack that are given explicitly are substituted, not deduced again.
#include <cstdio>

template <class... Args> int count(Args&&...) { return sizeof...(Args); }

int main() {
    int (*given)(int&, char&&) = count<int&, char>;
    int (*extended)(int&, char&&, long&&) = count<int&>;
    int number = 0;
    std::printf("%d %d\n", given(number, 'a'), extended(number, 'a', 1));
}
