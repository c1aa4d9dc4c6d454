// An object is built by placement new in a local max_align_t, and copied out whole.
#include <cstddef>
#include <cstdio>
#include <new>
struct Pair { long a, b; };
__attribute__((noinline)) void relay(Pair *out, const Pair &in) {
    std::max_align_t storage;
    Pair *p = new (&storage) Pair(in);
    *out = *p;
}
int main() {
    Pair out{0, 0};
    relay(&out, Pair{1, 2});
    std::printf("%ld %ld\n", out.a, out.b);
}
