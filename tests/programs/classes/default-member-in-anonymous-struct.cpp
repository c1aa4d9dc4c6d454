// A default initialiser chooses the member of a union, however deep in anonymous classes it stands.
#include <cstdio>

struct Deep {
    union {
        long outer;
        struct { int inner = 42; int next = 43; };
    };
};
struct Chosen {
    union {
        struct { int inner = 42; };
        long outer;
    };
    Chosen() {}
    Chosen(long value) : outer(value) {}
};
union Named {
    char letter;
    union { int number = 7; float real; };
};

int main() {
    Deep plain;
    Named named;
    printf("%d %d\n", plain.inner, plain.next);
    printf("%d %ld %d\n", Chosen().inner, Chosen(-1).outer, named.number);
}
