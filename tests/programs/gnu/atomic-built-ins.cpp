// link: -latomic
#include <cstdio>

template <class T> void exercise() {
    T x = 12;
    std::printf("%d ", int(__sync_fetch_and_nand(&x, 10)));
    std::printf("%d ", int(__sync_nand_and_fetch(&x, 7)));
    std::printf("%d ", int(__atomic_fetch_nand(&x, 13, __ATOMIC_RELAXED)));
    std::printf("%d ", int(__atomic_nand_fetch(&x, 3, __ATOMIC_RELAXED)));
    std::printf("%d ", int(__sync_lock_test_and_set(&x, 5)));
    std::printf("%d ", int(__sync_val_compare_and_swap(&x, 4, 9)));
    std::printf("%d ", int(__sync_val_compare_and_swap(&x, 5, 9)));
    std::printf("%d ", __sync_bool_compare_and_swap(&x, 9, 20));
    std::printf("%d ", int(__sync_sub_and_fetch(&x, 3)));
    __sync_lock_release(&x);
    std::printf("%d\n", int(x));
}

struct alignas(16) Tagged { const char* text; long tag; };

int main() {
    exercise<signed char>(), exercise<unsigned short>(), exercise<int>(), exercise<unsigned long>();
    const char *words = "one two", *cursor = words;
    std::printf("%s\n", __sync_val_compare_and_swap(&cursor, words, words + 4));

    unsigned __int128 wide = ~0UL, expected = 3;
    __atomic_add_fetch(&wide, 2, __ATOMIC_SEQ_CST);
    std::printf("%d ", __atomic_compare_exchange_n(&wide, &expected, 5, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST));
    std::printf("%ld %ld ", long(expected >> 64), long(expected));
    __atomic_store_n(&wide, expected << 3, __ATOMIC_RELEASE);
    std::printf("%ld\n", long(__atomic_load_n(&wide, __ATOMIC_ACQUIRE) >> 64));

    Tagged shared{"old", 1}, seen, next{"new", 2};
    __atomic_load(&shared, &seen, __ATOMIC_SEQ_CST);
    std::printf("%d ", __atomic_compare_exchange(&shared, &seen, &next, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST));
    std::printf("%s %ld\n", shared.text, shared.tag);
}
