// Whatever a loop sets last need not be a counter, and what it reads late need not be there early.
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <new>

struct Node { Node* next; int value; };

__attribute__((noinline)) int second(Node* head) {
    Node* at = head;
    do { Node* next = at->next; at = next; } while (0);
    return at->value;
}

__attribute__((noinline)) int swapped_twice(int a) {
    int b = 1;
    do { int t = a + b; a = b; b = t; } while (false);
    do { int t = a * 2; b = t; } while (false);
    return a * 100 + b;
}

struct Loose { char tag; long value; };
struct Tight { long low, high; };
__attribute__((noinline)) long high(Tight tight) { return tight.high - tight.low; }
__attribute__((noinline)) long through_padding(const Tight& in) {
    Loose storage;
    return high(*new (&storage) Tight(in));
}

__attribute__((noinline)) int trapped(const Node* node, int rounds) {
    int sum = 0;
    for (int i = 0; i < rounds; i++) {
        if (!node) __builtin_trap();
        sum += node->value;
    }
    return sum;
}

int main(int argc, char**) {
    Node tail{nullptr, 7}, head{&tail, 3};
    std::printf("%d %d %ld\n", second(&head), swapped_twice(argc + 3), through_padding({0x1234, 0x2345}));
    std::signal(SIGILL, [](int) { std::puts("trapped"); std::exit(0); });
    Node* volatile nowhere = nullptr;
    return trapped(nowhere, argc + 30);
}
