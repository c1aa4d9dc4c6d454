// show: layout
// show: layout Flags --abi itanium,msvc-x86
// show: layout Flags --format json

struct Flags {
    unsigned visible : 1, layer : 5;
    char tag;
    long stamp;
    static const char* names[2];
};

union Cell {
    int number;
    char text[6];
};

template <class T> struct Box {
    T& value;
};

struct Owner {
    Owner(Owner&&);
    ~Owner() = default;
};

struct Holder {
    Owner owner;
    Box<int> box;
};
