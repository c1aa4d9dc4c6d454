// The atomic operations of older GNU C++, as lock-free code from before C++11 uses them.
#include <cstdio>

class Counter {
public:
    Counter() : value(0) {}
    int next() { return __sync_add_and_fetch(&value, 1); }
    int mask(int bits) { return __sync_fetch_and_and(&value, bits); }
    bool replace(int old, int wanted) { return __sync_bool_compare_and_swap(&value, old, wanted); }
    int take() { return __sync_lock_test_and_set(&value, 0); }

private:
    volatile int value;
};

int main() {
    Counter counter;
    printf("%d\n", counter.next());
    printf("%d\n", counter.replace(5, 6));
    printf("%d\n", counter.replace(1, 7));
    printf("%d\n", counter.mask(6));
    __sync_synchronize();
    printf("%d\n", counter.take());
    printf("%d %d\n", counter.take(), __builtin_ffs(8));
}
