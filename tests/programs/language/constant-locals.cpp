// A local that is initialised as a constant has that value, however it is read.
#include <cfenv>
#include <cstdio>

constexpr int when() { return __builtin_is_constant_evaluated() ? 1 : 2; }
struct Stamp {
    int at[5];
    constexpr Stamp() : at{when(), 0, 0, 0, when()} {}
};
const char words[2][8] = {"early", "late"};

Stamp named_result() {
    constexpr Stamp stamp;
    return stamp;
}

int main() {
    std::fesetround(FE_UPWARD);
    const int number = when();
    constexpr Stamp stamp;
    constexpr const char* word = words[when() - 1];
    constexpr double third = 1.0 / 3;
    const void* volatile addresses[] = {&number, &stamp, &word, &third};
    std::printf("%d %d ", *(const int*)addresses[0], ((const Stamp*)addresses[1])->at[4]);
    std::printf("%s %a %d\n", *(const char* const*)addresses[2], *(const double*)addresses[3], named_result().at[0]);
}
