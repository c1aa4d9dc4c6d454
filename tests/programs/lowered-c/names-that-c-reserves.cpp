// Names that are free in C++ but taken in C, by gcc, or by the prelude of the lowered C.
extern "C" int printf(const char*, ...);

int isdigit(int value) { return value + 100; }
double sqrt(double value) { return value * 2; }
int unwinding = 5, count = 1;

struct restrict {
    int typeof_unqual, NOEXCEPT;
    int operator*() const { return typeof_unqual; }
    int operator/(const char*) const { return NOEXCEPT; }
};

struct Twins {
    int restrict, restrict_, TRY, TRY_;
} twins = {1, 2, 3, 4};

struct Noisy {
    ~Noisy() { printf("*/ /* \\\n"); }
};

int TRY(int CLEANUP) { return CLEANUP + 1; }
int Shape__area() { return 1; }
struct Shape {
    int area() { return 2; }
};

int jump(int caller) {
    Noisy noisy;
    if (caller) goto terminate;
    goto caller;
terminate:
    throw caller;
caller:
    return unwinding;
}

int main() {
    restrict restrict = {3, 4};
    int count = ::count + 1;
    {
        int count_2 = count, TRY = ::TRY(count);
        int count = count_2 + TRY + ::count;
        printf("%d\n", count);
    }
    printf("%d %d %d %g\n", *restrict, restrict / "", isdigit('1'), sqrt(9));
    printf("%d %d %d\n", Shape__area(), Shape().area(), jump(0));
    try {
        jump(7);
    } catch (int exception) {
        printf("%d\n", exception);
    }
}
