#include <cstdio>

typedef short __attribute__((may_alias)) Half;
typedef float Single __attribute__((__may_alias__));
using Long [[gnu::may_alias]] = long;
using Double = double __attribute__((may_alias));
struct __attribute__((may_alias)) Words { int low, high; };
struct Tail { int low; } __attribute__((may_alias));
enum __attribute__((may_alias)) Flag : bool { on = true };

struct Range {
    int limit, spare;
};

template <class T> void store(T* target) { *target = 0; }
void store(Words* target) { target->low = 3; }
void store(Tail* target) { target->low = 4; }
void store(Flag* target) { *target = on; }

#define ROUNDS(Type) \
    __attribute__((noinline)) int rounds(const Range* range, Type* target) { \
        int count = 0; \
        for (; count < range->limit; ++count) store(target); \
        return count; \
    }
ROUNDS(Half) ROUNDS(Single) ROUNDS(Long) ROUNDS(Double) ROUNDS(Words) ROUNDS(Tail) ROUNDS(Flag)

template <class... Types> void show() {
    alignas(8) Range range;
    ((range.limit = 9, std::printf("%d\n", rounds(&range, reinterpret_cast<Types*>(&range)))), ...);
}

int main() { show<short, float, long, double, Words, Tail, Flag>(); }
