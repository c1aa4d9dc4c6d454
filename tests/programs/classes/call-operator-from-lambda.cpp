// Inside a lambda, `operator()` names the enclosing class's, and globals that are constant-initialised get their vptr.
#include <stdio.h>

struct Doubler {
    virtual int operator()(int value) { return 2 * value; }
    int twice(int value) {
        return [&] { return operator()(operator()(value)); }();
    }
} doubler;

struct Tripler : Doubler {
    int operator()(int value) override { return 3 * value; }
} tripler;

int main() { printf("%d %d\n", doubler.twice(1), tripler.twice(1)); }
