#include <cstdio>
static void release(int* held) { std::printf("release %d\n", *held); }
static int any(void*) { return std::puts("any"); }
struct Loud { ~Loud() { std::puts("~Loud"); } };
int leave(int how) {
    __attribute__((cleanup(release))) int first = 1;
    Loud loud [[gnu::cleanup(any)]];
    for (int round = 0; round < 2; ++round) {
        int inner __attribute__((cleanup(release))) = 10 + round;
        if (how == round) continue;
        if (how == 2) throw how;
    }
    return ++first;
}
int main() {
    std::printf("%d\n", leave(0));
    try { leave(2); } catch (int) { std::puts("caught"); }
}
