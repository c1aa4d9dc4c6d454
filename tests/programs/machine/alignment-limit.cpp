// An alignment may be as large as a huge page.
#include <cstdio>
alignas(1 << 21) char huge_page[10];
int main() { void *volatile p = huge_page; std::printf("%ld\n", (long)p % (1 << 21)); }
