// Chapter 7, On the Cusp of the Object Model: templates, exceptions and run-time type information.
#include <cstdio>

template <class T>
T larger(T left, T right) {
    return left < right ? right : left;
}

struct Error {
    virtual ~Error() {}
};

struct Overflow : Error {
    int amount;
    Overflow(int amount) : amount(amount) {}
};

struct Lock {
    Lock() { std::puts("lock"); }
    ~Lock() { std::puts("unlock"); }
};

void fill(int amount) {
    Lock lock;
    if (amount > 10) throw Overflow(amount - 10);
}

int excess(Error& error) {
    Overflow* overflow = dynamic_cast<Overflow*>(&error);
    return overflow ? overflow->amount : 0;
}

int main() {
    try {
        fill(larger(4, 12));
    } catch (Error& error) {
        std::printf("%d too many, %g at most\n", excess(error), larger(2.5, 10.0));
    }
}
