// A reference to a pointer with more qualifiers binds without a copy (CWG 2352), and a returned scalar is moved from.
#include <cstdio>

const int* const& same(int* const& pointer) { return pointer; }

const char* taken(const int* const&) { return "lvalue"; }
const char* taken(const int*&&) { return "rvalue"; }

struct Wrapper {
    const char* how;
    Wrapper(int&&) : how("moved") {}
    Wrapper(const int&) : how("copied") {}
};

Wrapper wrap(int value) { return value; }

int main() {
    int first = 1, second = 2, *pointer = &first;
    const int* const& alias = same(pointer);
    for (int round = 0; round < 2; round++) {
        std::printf("%d ", *alias);
        pointer = &second;
    }
    std::printf("%s %s %s\n", taken(pointer), taken(&first), wrap(1).how);
}
