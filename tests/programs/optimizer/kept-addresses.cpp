// A function keeps a pointer that it was given, by way of the parameter's own address.
#include <cstdio>
#include <cstring>

int* kept;

[[gnu::noinline]] void keep(int* const& pointer) { kept = pointer; }
[[gnu::noinline]] void keep_by_reference(int* pointer) { keep(pointer); }
[[gnu::noinline]] void keep_bytes(int* pointer, int size) { std::memcpy(&kept, &pointer, size); }
[[gnu::noinline]] void raise_kept() { ++*kept; }

[[gnu::noinline]] int changed_by_call(int rounds) {
    int level = 0, sum = 0;
    keep_by_reference(&level);
    for (int i = 0; i < rounds; ++i) {
        raise_kept();
        sum += level;
    }
    return sum;
}

[[gnu::noinline]] int changed_by_store(int rounds) {
    int level = 0, sum = 0;
    keep_bytes(&level, sizeof kept);
    for (int i = 0; i < rounds; ++i) {
        *kept += 2;
        sum += level;
    }
    return sum;
}

int main() { std::printf("%d %d\n", changed_by_call(5), changed_by_store(5)); }
