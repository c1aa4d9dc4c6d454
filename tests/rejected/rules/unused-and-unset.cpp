struct Plain { int x; };
struct Set { int x = 1; };
struct Other {};

void never_called(int x = nothing); // error

int main() {
    const Set set;
    const Plain plain; // error
    Other other;
    other.~Set(); // error
    int product;
    long wide = set.x;
    __builtin_mul_overflow(wide, 2, &product); // error
}
