// Six buffers in sibling blocks: 24 KB a frame instead of 4 KB, so 1,200 levels overflow an 8 MB stack.
#include <cstdio>
__attribute__((noinline)) int use(volatile char *p) { return p[0]; }
#define STEP { char buffer[4000]; buffer[0] = 1; r += use(buffer); }
__attribute__((noinline)) int walk(int n) {
    if (!n) return 0;
    int r = 0;
    STEP STEP STEP STEP STEP STEP
    return walk(n - 1) ^ r;
}
int main(int argc, char **) { std::printf("%d\n", walk(1200 + argc)); }
