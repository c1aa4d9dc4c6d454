#include <cstdint>
#include <cstdio>

asm(".pushsection .rodata\n"
    "greeting: .asciz \"from assembly\"\n"
    ".popsection\n"
    ".text\n.globl triple\n.type triple, @function\n"
    "triple: lea (%rdi,%rdi,2), %eax\n ret\n"
    "calls_back: jmp doubled");
extern "C" const char greeting[];
extern "C" int triple(int), calls_back(int);
extern "C" int doubled(int n) { return 2 * n; }

template <class T> T rotate(T value, unsigned char count) {
    __asm__("rol%z0 %b1, %0" : "+r"(value) : "cI"(count) : "cc");
    return value;
}

template <int Step> long advance(long start) {
    long result;
    asm("lea %c[step](%[start]), %[out]" : [out] "=r"(result) : [start] "r"(start), [step] "i"(Step));
    return result;
}

bool exchange(int* object, int& expected, int desired) {
    bool succeeded;
    asm volatile("lock; cmpxchgl %3, %1" : "=@ccz"(succeeded), "+m"(*object), "+a"(expected) : "r"(desired) : "memory");
    return succeeded;
}

int count_bits(unsigned bits) {
    int count;
    asm("xor{l} {%0, %0|%0, %0}\n again%=: shrl %1; adcl $0, %0; testl %1, %1; jnz again%=" : "=&r"(count), "+r"(bits));
    return count;
}

int main() {
    std::printf("%s %d %d\n", greeting, triple(5), calls_back(8));
    std::printf("%x %x %lx\n", rotate<std::uint8_t>(0x81, 1), rotate(0x80000001u, 4), rotate(1ul << 63, 2));
    std::printf("%ld %ld %d\n", advance<3>(10), advance<-20>(10), count_bits(0xf0f1));

    std::uint64_t low, high;
    asm("mulq %3" : "=a"(low), "=d"(high) : "0"(~0ul), "rm"(6ul));
    int shared = 4, expected = 5;
    std::printf("%lx %lx %d ", high, low, exchange(&shared, expected, 9));
    std::printf("%d ", exchange(&shared, expected, 9));
    std::printf("%d %d\n", shared, expected);

    char copy[16] = {}, *to = copy;
    const char* from = "copied";
    unsigned long count = 7;
    asm volatile("rep movsb" : "+D"(to), "+S"(from), "+c"(count) : : "memory");
    double root;
    asm("sqrtsd %1, %0" : "=x"(root) : "x"(6.25));
    register long tenth asm("r10") = 40;
    long sum;
    asm("movq $2, %%rbx; leaq (%%r10,%%rbx), %0" : "=r"(sum) : "r"(tenth) : "rbx");
    if (sum) asm("nop");
    std::printf("%s %d %lu %g %ld\n", copy, int(to - copy), count, root, sum);
}
