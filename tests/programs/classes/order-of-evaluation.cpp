// C++17 fixes some orders of evaluation. Where it does not, g++'s order is kept.
#include <cstdio>

int say(int n) { std::printf("%d ", n); return n; }

struct Mark {
    int n;
    Mark(int n) : n(say(n)) {}
    Mark(int a, int b, int c) : n(a + b + c) {}
    Mark(const Mark& other) : n(other.n) { std::printf("copy%d ", n); }
    ~Mark() { std::printf("~%d ", n); }
    Mark& operator<<(int value) { std::printf("<%d ", value); return *this; }
    Mark& operator=(const Mark& other) { std::printf("%d=%d ", n, other.n); return *this; }
    Mark& operator+=(int) { return *this; }
    int operator[](int index) { return index; }
    int operator+(const Mark& other) const { return n + other.n; }
    int take(int a, int b) { return a + b; }
    virtual int poly(int a) { return a + n; }
};

int three(int, int, int) { return 0; }
int mixed(int, Mark, const Mark&, int) { return 0; }
int (*choose(int n))(int, int, int) { say(n); return three; }
int counter;
int bump() { return ++counter; }
Mark* current;
int retarget(Mark* next) { current = next; return 0; }

int main() {
    three(say(1), say(2), say(3));
    std::puts("arguments");
    mixed(say(1), Mark(2), Mark(3), say(4));
    std::puts("class arguments");
    choose(0)(say(1), say(2), say(3));
    std::puts("callee first");
    Mark(1).take(say(2), say(3));
    std::puts("object first");
    Mark{say(1), say(2), say(3)};
    Mark(say(1), say(2), say(3));
    std::puts("braces, parentheses");
    Mark(1) << say(2) << Mark(3).n << say(4);
    std::puts("shifts");
    Mark(1) << bump() << counter << bump() << counter;
    std::puts("reads between calls");
    Mark(1) = Mark(2);
    Mark(3) += say(4);
    std::puts("assignments");
    Mark(1)[say(2)];
    std::puts("subscript");
    int numbers[4] = {};
    numbers[say(1)] = say(2);
    numbers[Mark(3).n] += say(4);
    std::puts("built-in assignments");
    int sum = say(1) - Mark(2).n * say(3);
    std::printf("%d\n", sum);
    int i = 1;
    Mark(0) << i++ << i << (i += 10) << i;
    std::puts("locals");
    Mark first(10), second(20);
    current = &first;
    std::printf("%d\n", current->poly(retarget(&second)));
    int list[] = {say(1), Mark(2).n, say(3)};
    std::printf("%d\n", list[1]);
}
