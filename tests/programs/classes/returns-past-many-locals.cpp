// Returns that leave many objects behind share their cleanups.
// no picture: the shared ways out are labels, so the variables of their blocks are shown until the function returns
#include <cstdio>

struct Noisy {
    int n;
    Noisy(int n) : n(n) {}
    ~Noisy() { std::printf("%d ", n); }
};

#define FOUR(name, n) Noisy name##0(n), name##1(n + 1), name##2(n + 2), name##3(n + 3)
#define SIXTEEN FOUR(a, 0); FOUR(b, 4); FOUR(c, 8); FOUR(d, 12)

template <class Result> Result leave(int where) {
    SIXTEEN;
    if (where == 0) return Result(100);
    Noisy next(16);
    for (int i = 0; i < 2; ++i) {
        Noisy inner(17);
        if (where == 1) return Result(101);
        try {
            Noisy tried(18);
            if (where == 2) return Result(102);
            throw 0;
        } catch (int) {
            if (where == 3) return Result(103);
        }
    }
    if (where == 4) return Result(104);
    return Result(105);
}

Noisy named(int where) {
    Noisy first(50), result(51);
    SIXTEEN;
    if (where == 0) return result;
    Noisy last(52);
    return result;
}

int main() {
    for (int where = 0; where < 6; ++where) {
        std::printf("= %g\n", leave<double>(where));
        std::printf("= %d\n", leave<Noisy>(where).n);
        leave<void>(where);
        named(where % 2);
        std::puts("");
    }
}
