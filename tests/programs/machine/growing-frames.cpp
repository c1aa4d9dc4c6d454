// Variable-length arrays and alloca take from the stack, and every way out of a block gives it back.
#include <alloca.h>
#include <csetjmp>
#include <cstdint>
#include <cstdio>
#include <cstring>

volatile int length = 50000;

__attribute__((noinline)) long sum(long a, long b, long c, long d, long e, long f, long g, long h) {
    return a + b + c + d + e + f + g + h;
}
__attribute__((noinline)) void fail(char* bytes) { throw int(bytes[7]); }

long in_a_loop() {
    long total = 0;
    for (int i = 0; i < 2000; i++) {
        char bytes[length];
        std::memset(bytes, i, 16);
        if (i % 3 == 0) continue;
        try {
            char inner[length];
            inner[7] = bytes[3];
            fail(inner);
        } catch (int thrown) {
            total += sum(thrown, i, 1, 2, 3, 4, 5, bytes[15]);
        }
    }
    return total;
}

struct Link { Link* next; int value; };

int many_small_blocks(int stack_argument_1, int, int, int, int, int, int stack_argument_2) {
    char fixed[3000] = {5};
    Link* head = nullptr;
    for (int i = 0; i < 100000; i++) {
        Link* link = static_cast<Link*>(alloca(sizeof(Link)));
        *link = {head, i % 7};
        head = link;
    }
    int total = fixed[0];
    for (; head; head = head->next) total += head->value;
    return total + stack_argument_1 + stack_argument_2;
}

int alloca_outlives_an_array(int n) {
    char* kept;
    {
        int cells[n];
        cells[0] = 4;
        kept = static_cast<char*>(alloca(64));
        std::memset(kept, cells[0], 64);
    }
    char later[n * 64];
    std::memset(later, 9, sizeof later);
    return kept[0] + kept[63] + later[1];
}

std::jmp_buf back;

int jumps_back(int n) {
    volatile int rounds = 0;
    char* first = static_cast<char*>(alloca(n));
    first[0] = 11;
    setjmp(back);
    std::memset(alloca(length), 0xff, length);
    rounds = rounds + 1;
    if (rounds < 1000) std::longjmp(back, 1);
    return rounds + first[0];
}

long double aligned(int n) {
    alignas(256) char cells[n];
    alignas(64) char fixed[3];
    char* volatile addresses[] = {cells, fixed};
    return 0.5L + std::uintptr_t(addresses[0]) % 256 + std::uintptr_t(addresses[1]) % 64;
}

int main() {
    std::printf("%ld\n", in_a_loop());
    std::printf("%d\n", many_small_blocks(1, 0, 0, 0, 0, 0, 2));
    std::printf("%d %d %Lg\n", alloca_outlives_an_array(20), jumps_back(40), aligned(3));
}
