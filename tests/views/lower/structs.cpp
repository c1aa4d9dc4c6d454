// show: lower
// Layouts that a C struct does not have by itself.

struct Empty {};

struct Head {
    Head() {}
    long number;
    char kind;
};

struct Tail : Empty, Head {
    char flag;
};

struct Bits {
    unsigned low : 3;
    unsigned : 0;
    unsigned high : 4;
    alignas(16) char aligned;
};

#pragma pack(2)
struct Packed {
    char tag;
    double value;
};

char read(Tail& tail, Bits& bits, Packed& packed) {
    return tail.kind + bits.low + packed.tag;
}
