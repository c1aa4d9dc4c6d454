// flags: -fno-sized-deallocation -fno-aligned-new
#include <cstdio>
#include <cstdlib>
void* operator new(std::size_t size) { std::puts("plain new"); return aligned_alloc(64, size); }
void operator delete(void* block) noexcept { std::puts("unsized"); std::free(block); }
void operator delete(void* block, std::size_t) noexcept { std::puts("sized"); std::free(block); }
struct alignas(64) Line {}* volatile line;
int main() { line = new Line; delete line; }
