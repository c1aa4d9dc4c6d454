// flags: -std=c++20
#include <cstdio>

class Shelf {
    int count = 3;

public:
    struct Cursor {
        const Shelf *shelf;
        friend int left(Cursor cursor) { return cursor.shelf->count; }
    };
};

int main() {
    Shelf shelf;
    std::printf("%d\n", left(Shelf::Cursor{&shelf}));
}
