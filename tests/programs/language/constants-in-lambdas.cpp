// A constant local needs no capture to be read, but it is still an object where a lambda wants one.
#include <cstdio>

const char* kind(const int&) { return "lvalue"; }
const char* kind(int&&) { return "rvalue"; }

int main() {
    const int sides = 3;
    auto address = [&] { return &sides; };
    auto reference = [&](auto) -> const int& { return sides; };
    auto read = [=] {
        int corners[sides] = {};
        return int(sizeof corners) + sides;
    };
    const int& kept = reference(0);
    std::printf("%d %d %zu\n", *address(), read(), sizeof read);
    std::printf("%d %s\n", kept, [&] { return kind(sides); }());
}
