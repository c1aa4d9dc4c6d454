#include <cstdio>
extern "C" {
static int quiet() { return 1; }
int original(int n) { return n + 1; }
int counter = 5;
static int fast() { return 7; }
static int (*choose())() { return fast; }
}
int twice(int n) { return 2 * n; }
int second(int) __attribute__((alias("original")));
int doubled(int) __attribute__((alias("_Z5twicei")));
int handler() __attribute__((weak, alias("quiet")));
int chosen() __attribute__((ifunc("choose")));
extern int tally __attribute__((alias("counter")));
static int absent() __attribute__((weakref("no_such_function")));
static int present(int) __attribute__((weakref, alias("original")));
static int unset __attribute__((weakref("no_such_variable")));
static bool has_absent = absent != nullptr;

extern "C" int by_pragma(int), old_name(int);
#pragma weak by_pragma = original
extern "C" int renamed(int);
#pragma redefine_extname renamed original

int main() {
    counter = 1;
    tally += 2;
    std::printf("%d %d %d %d %d\n", second(1), doubled(4), handler(), chosen(), counter);
    std::printf("%d %d %d %d %d\n", has_absent, present(9), &unset != nullptr, by_pragma(2), renamed(3));
}
