// A generic lambda does not capture what it only measures. A value parameter shows as it was declared.
#include <cstdio>

struct Loud {
    Loud() = default;
    Loud(const Loud&) { std::puts("copied"); }
    char bytes[24] = {};
};

enum class Colour { red };
template <auto Value> const char* deduced() { return __PRETTY_FUNCTION__; }
template <class T, T Value> const char* dependent() { return __PRETTY_FUNCTION__; }

int main() {
    Loud measured, used;
    auto lambda = [=](auto extra) {
        decltype(measured.bytes[0] + 0) zero = noexcept(measured.bytes[0]) - 1;
        for (unsigned measured = 0; measured < 1; ++measured) ++zero;
        if (const auto* measured = &extra) zero += *measured;
        return sizeof(measured) + sizeof measured + used.bytes[0] + extra + zero;
    };
    std::printf("%zu %zu\n", lambda(1), sizeof lambda);
    std::printf("%s\n%s\n", deduced<Colour::red>(), dependent<int, 3>());
}
