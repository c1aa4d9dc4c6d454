struct Number {
    Number operator++(double); // error
    Number operator+(int = 1); // error
    int operator new(unsigned long); // error
    void operator delete(int); // error
    int operator()(int = 1);
};

namespace pool {
void* operator new(unsigned long); // error
}

struct Defaults {
    void operator=(const Defaults&) = default; // error
    Defaults(const Defaults&, int = 0) = default; // error
    Defaults& operator=(Defaults&&) & = default;
};
