// Test frameworks find out which way the stack grows before they make one for a child process.
// no picture: the trace takes all variables off the stack
#include <cstdint>
#include <cstdio>
#include <functional>

__attribute__((noinline)) static void compare(const void* outer, bool* isLower) {
    int inner;
    *isLower = &inner < outer && std::less<const void*>()(&inner, outer);
}

__attribute__((noinline)) static bool growsDown() {
    int outer;
    bool result;
    compare(&outer, &result);
    return result;
}

__attribute__((noinline, no_sanitize_address)) static bool isBelow(const void* outer) {
    int inner = 0;
    return std::uintptr_t(&inner) < std::uintptr_t(outer);
}

__attribute__((noinline, no_sanitize("address"))) static bool growsDownUnchecked() {
    int outer = 0;
    return isBelow(&outer);
}

int main() { std::printf("%d %d\n", growsDown(), growsDownUnchecked()); }
