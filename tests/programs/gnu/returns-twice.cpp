#include <csetjmp>
#include <cstdio>
extern "C" __attribute__((returns_twice)) int checkpoint(std::jmp_buf) __asm__("_setjmp");
std::jmp_buf place;
__attribute__((noinline)) void fail(int n) { std::longjmp(place, n); }
int main(int count, char**) {
    int kept = count * 41;
    volatile int round = 0;
    int result = checkpoint(place);
    std::printf("%d %d\n", kept, result);
    if (round++ < 2) fail(kept + round);
}
