// flags: -Wall
#include <cassert>
#include <cstdlib>

int complete(int n) {
    switch (n) {
    case 0: return 1;
    case 1: throw n;
    default: abort();
    }
}

int endless(int n) {
    while (true)
        if (--n == 0) return n;
}

int asserted(int n) {
    if (n) return 1;
    assert(false);
}

int main(int count, char **words) {
    int total;
    if ((count = 2)) count++;
    if (count = 1) count++; // warning
    if (words[0] == "name") count++; // warning
    total += count; // warning
    return total;
}
