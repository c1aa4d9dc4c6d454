// The locals of blocks that follow one another share their storage, and still keep their own values.
#include <cstdio>
#include <string>

struct Big { long cells[8]; };
__attribute__((noinline)) void fill(Big& big, long first) { for (long& cell : big.cells) cell = first++; }
__attribute__((noinline)) long total(Big big) { return big.cells[0] + big.cells[7]; }
__attribute__((noinline)) long pair(long first, Big second) { return first * 100 + second.cells[1]; }

__attribute__((noinline)) long read_before_reuse(const Big* other) {
    long first;
    { Big early; fill(early, 3); first = early.cells[1]; }
    { Big late = *other; return pair(first, late); }
}

__attribute__((noinline)) long outer_survives() {
    long sum = 0;
    for (int i = 0; i < 3; i++) {
        Big outer;
        for (int j = 0; j < 20; j++) {
            { Big inner; fill(inner, j); sum += total(inner); }
            if (j == 0) fill(outer, i);
            { std::string text(30, 'a'); sum += text.size() + total(outer); }
        }
    }
    return sum;
}

int main() {
    Big other;
    fill(other, 40);
    std::printf("%ld %ld\n", read_before_reuse(&other), outer_survives());
}
