// Chapter 2, The Semantics of Constructors: what the compiler writes, and the copies that it leaves out.
#include <cstdio>

struct Name {
    const char* text;
    Name() : text("nobody") { std::puts("Name()"); }
    Name(const Name& other) : text(other.text) { std::puts("Name(const Name&)"); }
};

struct Badge {
    int number;
    Name name;
};

Badge issue(int number) {
    Badge badge;
    badge.number = number;
    return badge;
}

int main() {
    Badge first = issue(7);
    Badge second = first;
    std::printf("%d %s\n", second.number, second.name.text);
}
