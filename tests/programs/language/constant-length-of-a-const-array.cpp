// g++ folds the string functions over `const` arrays, though those are not `constexpr`.
#include <cstdio>
#include <cstring>

const char first[] = "left", second[] = "right";

int main() {
    static const char third[8] = "up";
    constexpr std::size_t size = std::strlen(first) + std::strlen(second) + 1;
    char both[size];
    static_assert(std::strlen(third) == 2 && std::strlen(second + 1) == 4 && std::strcmp(first, second) < 0);
    std::printf("%zu\n", sizeof both);
}
