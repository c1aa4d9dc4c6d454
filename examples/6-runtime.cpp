// Chapter 6, Runtime Semantics: globals, local statics, arrays from new, and temporaries.
#include <cstdio>

struct Meter {
    int value;
    Meter(int value = 0) : value(value) { std::printf("Meter(%d)\n", value); }
    ~Meter() { std::printf("~Meter(%d)\n", value); }
};

Meter operator+(const Meter& left, const Meter& right) {
    return Meter(left.value + right.value);
}

Meter global(1);

Meter& shared() {
    static Meter meter(2);
    return meter;
}

void row(int length) {
    Meter* meters = new Meter[length];
    delete[] meters;
}

int total() {
    return (global + shared()).value;
}

int main() {
    row(2);
    std::printf("total %d\n", total());
}
