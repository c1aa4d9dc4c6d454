// flags: -fno-strict-aliasing
// The tag is read through a cast; the guarded far member is then loaded before the loop.
#include <cstdio>
#include <new>
#include <sys/mman.h>
struct Small { int kind; };
struct Large { int kind; char pad[5000]; int x; };
__attribute__((noinline)) int sum(Large *p, int n) {
    int s = 0;
    for (int i = 0; i < n; i++) {
        int kind = *reinterpret_cast<int *>(p);
        s += kind;
        if (kind) s += p->x;
    }
    return s;
}
int main(int argc, char **) {
    char *page = (char *)mmap(0, 8192, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mprotect(page + 4096, 4096, PROT_NONE);
    std::printf("%d\n", sum(reinterpret_cast<Large *>(new (page) Small{0}), argc + 4));
}
