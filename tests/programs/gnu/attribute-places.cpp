#include <cstdio>
using After = int __attribute__((aligned(16)));
using Before [[gnu::aligned(16)]] = int;
using Again = After;
using Byte __attribute__((mode(QI))) = int;
enum __attribute__((mode(QI))) Small { small };
struct alignas(32) Forward;
struct Forward { char c; };
struct Holder { char c; Again a; };
int parameter(int x __attribute__((mode(HI)))) { return sizeof x; }
int main() {
    std::printf("%zu %zu %zu\n", alignof(After), alignof(Before), sizeof(Holder));
    std::printf("%zu %zu %zu %d\n", sizeof(Byte), sizeof(Small), alignof(Forward), parameter(1));
    std::printf("%zu\n", alignof(int __attribute__((aligned(64)))));
}
