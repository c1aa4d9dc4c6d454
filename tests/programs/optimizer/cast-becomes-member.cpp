// An access through a cast is renamed to a member of the pointer's static type, which no object has here.
#include <cstdio>
struct Handle { int id; };
struct Bytes { unsigned char first, rest[3]; };
struct Node { int kind, weight; };
__attribute__((noinline)) int by_int(Node *n, Handle *h, int count) {
    int s = 0;
    for (int i = 0; i < count; i++) { n->kind += 2; s += *reinterpret_cast<int *>(h); }
    return s;
}
__attribute__((noinline)) int by_char(int *k, Bytes *b, int count) {
    int s = 0;
    for (int i = 0; i < count; i++) { *k += 1; s += *reinterpret_cast<unsigned char *>(b); }
    return s;
}
int main(int argc, char **) {
    Node n{0, 0};
    int k = 0;
    std::printf("%d\n", by_int(&n, reinterpret_cast<Handle *>(&n), argc + 8));
    std::printf("%d\n", by_char(&k, reinterpret_cast<Bytes *>(&k), argc + 19));
}
