// Conversions that only overload resolution or a look through arrays can find, and references that are constants.
#include <cstdio>

struct Both {
    operator int() { return 1; }
    operator float() const { return 2.5f; }
};
struct Small { operator short() const { return 3; } };
struct Text { operator const char *() const { return "text"; } };
enum Side { left = 4, right };
struct Sided { operator Side() const { return right; } };

int *slots[2];
const int *const (*view)[2] = &slots;

struct Limits { int low, high; };
constexpr Limits limits[] = {{1, 2}, {3, 4}};
int counter = 5;

int main(int count, char **) {
    auto first = count ? Both() : Small();
    auto second = count ? Small() : 'a';
    char word[] = "word";
    printf("%d %zu %d %zu\n", first, sizeof first, second, sizeof second);
    printf("%s %s %d\n", count ? Text() : word, !count ? Text() : word + 1, count ? Sided() : left);
    printf("%d\n", const_cast<int *(*)[2]>(view) == &slots);

    const Limits &wide = limits[1];
    static_assert(wide.high == 4);
    int &alias = counter;
    constexpr int *address = &alias;
    ++alias;
    const Limits &chosen = limits[count];
    printf("%d %d %d\n", *address, chosen.low, [=] { return wide.low; }());
}
