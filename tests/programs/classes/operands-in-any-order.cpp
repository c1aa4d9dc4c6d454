// C++ leaves these orders open. Programs come with the output that g++ gave, so glassc chooses as it does.
#include <cstdio>

int total;
int reset() { total = 10; return 1; }
int reset(int& n) { n = 10; return 1; }
int pair(int a, int b) { return a * 100 + b; }

#define SHOW(...) { total = 2; int n = 2, i = 2; int& alias = total; std::printf(#__VA_ARGS__ " = %d\n", int(__VA_ARGS__)); }

int main() {
    SHOW(total + reset())
    SHOW(total - reset())
    SHOW(total * 2 + reset())
    SHOW(total > reset() + 4)
    SHOW(alias + reset())
    SHOW(n + reset(n))
    SHOW(pair(reset(), total))
    SHOW(pair(i++, i++))
    SHOW(pair(++i, ++i))
    SHOW(pair(i, i++))
    SHOW(pair(i, i = 5))
}
