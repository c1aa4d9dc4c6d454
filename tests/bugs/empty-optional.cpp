#include <optional>
std::optional<int> parse(char digit) {
    if (digit < '0' || digit > '9') return {};
    return digit - '0';
}
int main() { return *parse('x'); } // bug
