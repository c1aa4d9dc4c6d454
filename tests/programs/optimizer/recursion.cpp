// Calls that become loops, and calls that only look as if they could.
#include <cstdio>

int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
unsigned long factorial(unsigned long n) { return n ? n * factorial(n - 1) : 1; }
int divisor(int a, int b) { return b ? divisor(b, a % b) : a; }
int ackermann(int m, int n) { return !m ? n + 1 : !n ? ackermann(m - 1, 1) : ackermann(m - 1, ackermann(m, n - 1)); }
int alternating(int n) { return n ? n - alternating(n - 1) : 0; }
double harmonic(int n) { return n ? 1.0 / n + harmonic(n - 1) : 0; }

int mixed(int n) {
    if (n == 0) return 1;
    if (n % 2) return 2 * mixed(n - 1);
    return n + mixed(n - 1);
}

int calls;
int reads_afterwards(int n) {
    ++calls;
    if (n == 0) return 0;
    int rest = reads_afterwards(n - 1);
    return rest + calls;
}

struct Link {
    int value;
    const Link* next;
};
int builds_chain(int n, const Link* chain) {
    if (n == 0) return chain->value * 100 + chain->next->value * 10 + chain->next->next->value;
    Link link{n, chain};
    return builds_chain(n - 1, &link);
}

struct Pair {
    int first, second;
};
int swaps(Pair left, Pair right, int n) { return n ? swaps(right, left, n - 1) : left.first * 10 + right.second; }

struct Noisy {
    int n;
    ~Noisy() { std::printf("%d ", n); }
};
void destroys_afterwards(int n) {
    Noisy noisy{n};
    if (n) destroys_afterwards(n - 1);
}

void hanoi(int n, char from, char to, char spare) {
    if (n == 0) return;
    hanoi(n - 1, from, spare, to);
    std::printf("%c%c ", from, to);
    hanoi(n - 1, spare, to, from);
}

int catches(int n) {
    if (n == 0) throw 5;
    try {
        return catches(n - 1);
    } catch (int thrown) {
        if (n < 3) throw thrown + 1;
        return thrown;
    }
}

int main() {
    std::printf("%d %lu %d %d\n", fibonacci(15), factorial(25), divisor(1071, 462), ackermann(2, 3));
    std::printf("%d %a %d %d\n", alternating(7), harmonic(30), mixed(7), reads_afterwards(4));
    std::printf("%d %d %d\n", builds_chain(4, nullptr), swaps({1, 2}, {3, 4}, 3), catches(5));
    destroys_afterwards(3);
    hanoi(3, 'a', 'b', 'c');
}
