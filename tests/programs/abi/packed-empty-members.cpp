// An empty member that takes no space keeps its alignment in a packed class, as an empty base does.
#include <cstdio>
#include <cstddef>
struct alignas(32) Wide {};
struct Filled : Wide { char c; };
#pragma pack(push, 2)
struct A { char c; [[no_unique_address]] Wide e; char d; };
struct B { char c; [[no_unique_address]] Wide f; [[no_unique_address]] Wide e; char d; };
struct C : Filled { [[no_unique_address]] Wide e; char d; };
struct D : Wide { char c; [[no_unique_address]] Wide e; char d; };
struct E { char c; [[no_unique_address]] Filled e; char d; };
#pragma pack(pop)
struct __attribute__((packed)) F { char c; [[no_unique_address]] Wide e; char d; };
struct __attribute__((packed)) G { char c; [[no_unique_address]] Wide f; [[no_unique_address]] Wide e; char d; };
#define SHOW(T) printf(#T " %zu %zu %zu\n", sizeof(T), alignof(T), offsetof(T, e));

int main() {
    SHOW(A) SHOW(B) SHOW(C) SHOW(D) SHOW(E) SHOW(F) SHOW(G)
}
