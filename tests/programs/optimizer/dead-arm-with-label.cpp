// An arm that is never taken stays while it holds a label, though its locals have lost their first values.
#include <cstdio>

volatile int left = 2;

int main() {
    bool is_done = true;
    if (is_done) {
    } else {
        int count = 5;
    again:
        std::printf("%d\n", count++);
        if (left) goto again;
    }
    std::puts("done");
}
