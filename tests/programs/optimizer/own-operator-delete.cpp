// The library's sized and array forms call the program's plain ones, which may count blocks and look into them.
#include <cstdio>
#include <cstdlib>
#include <new>

int allocations;

void* operator new(std::size_t size) { return ++allocations, std::malloc(size); }

void operator delete(void* block) noexcept {
    std::printf("freed %ld\n", *static_cast<long*>(block));
    std::free(block);
}

__attribute__((noinline)) void release(long* block) {
    *block = 7;
    operator delete(block, sizeof(long));
}

int main() {
    release(new long(1));
    long* pair = static_cast<long*>(operator new[](16));
    *pair = 8;
    operator delete[](pair);
    std::printf("%d allocations\n", allocations);
}
