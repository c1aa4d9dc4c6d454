// Which copies does the compiler make?
#include <stdio.h>

struct X {
    static int count;
    int id;
    X() : id(++count) { printf(" X%d()", id); }
    X(int) : id(++count) { printf(" X%d(int)", id); }
    X(const X &o, int = 0) : id(++count) { printf(" X%d(X%d)", id, o.id); }
    X &operator=(const X &o) { printf(" X%d=X%d", id, o.id); return *this; }
    ~X() { printf(" ~X%d", id); }
    const X &self() const { return *this; }
    operator int() const { return id; }
};
int X::count = 0;

X named() { X xx; return xx; }
X unnamed() { return X(1); }
X either(bool first) { X a, b; if (first) return a; return b; }
X parameter(X x) { return x; }
X global_copy() { static X kept; return kept; }
void two(X, X) { printf(" two"); }
struct Pair { X first, second; };

#define TRY(...) do { printf("%s:", #__VA_ARGS__); { __VA_ARGS__; printf(" |"); } printf("\n"); } while (0)

int main()
{
    TRY(X a = named());
    TRY(X a; a = unnamed());
    TRY(X a = either(false));
    TRY(X a = parameter(1024));
    TRY(X a = (X) 1024, b(X(X(3))));
    TRY(global_copy(); global_copy());
    TRY(two(named(), 7));
    TRY(const X &r = named(); printf(" %d", r.id));
    TRY(int n = named().self(); printf(" %d", n));
    TRY(if (X() > 1000 || X() || X()) printf(" yes"));
    TRY(X a; X b = a.id ? a : X());
    TRY(Pair p = { 1 }; Pair q = p; q = p);
    TRY(const X &part = Pair().second; printf(" %d", part.id));
    TRY(X row[3] = { X(), 2 });
    TRY(X *row = new X[2]; delete [] row);
    TRY(for (X i; X j = X::count % 4; ) if (j % 4 == 0) break; else continue);
}
