#include <cstdio>

struct Closed {};
struct Child : Closed {};
struct Strict { explicit Strict(int) {} };
struct Open { Open(const char*) {} };
struct Heir : Open { using Open::Open; };
struct Generic { template <class T> Generic(T*) {} };
struct Loose { Loose(...) {} };
struct Late { Late(double, int); };
Late::Late(double, int = 0) {}
struct Source { operator Strict() const { return Strict(1); } };
struct DerivedSource : Source {};

int take(const Closed&) { return 1; }
int take(Strict) { return 2; }
int take(const Heir&) { return 3; }
int take(Late) { return 4; }
int generic(Closed) { return 0; }
int generic(Generic) { return 5; }
int loose(const Closed&) { return 0; }
int loose(const Loose&) { return 6; }

int main() {
    int number = 0;
    std::printf("%d %d %d %d ", take(Child()), take(DerivedSource()), take("text"), take(1));
    std::printf("%d %d\n", generic(&number), loose(number));
}
