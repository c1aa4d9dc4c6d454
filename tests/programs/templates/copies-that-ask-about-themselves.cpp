// Copying a class tries its constructor from `any`, which asks whether the class can be copied.
#include <any>
#include <cstdio>
#include <tuple>
#include <variant>
#include <vector>

struct Setting {
    std::any value;
    Setting(std::any value) : value(value) {}
    Setting(const std::any &value, int = 0, int = 0) = delete;
};
struct Box {
    std::any value;
    Box(const std::any &value) : value(value) {}
};
struct Blob { template <class T> Blob(T) {} };
struct Rule {
    int from = 0;
    Rule() {}
    Rule(std::variant<Blob>) : from(1) {}
};
static_assert(std::is_copy_constructible_v<Setting> && std::is_copy_constructible_v<Box>);

int main() {
    std::tuple<std::any> first(7);
    std::tuple<std::any> second(first);
    Box box(std::any(8));
    std::vector<Box> boxes(2, box);
    std::any nested = box;
    printf("%d %d\n", std::any_cast<int>(std::get<0>(second)), std::any_cast<int>(boxes[1].value));
    printf("%d\n", std::any_cast<int>(std::any_cast<Box &>(nested).value));
    Rule a, b = std::move(a), c(b), d(std::variant<Blob>(3));
    printf("%d %d %d\n", b.from, c.from, d.from);
}
