// The lowest priority starts first and ends last; what has none starts after all that have one.
#include <cstdio>

struct Noisy {
    const char* name;
    Noisy(const char* name) : name(name) { std::printf("build %s\n", name); }
    ~Noisy() { std::printf("destroy %s\n", name); }
};

constexpr int early = 200;
Noisy plain("plain");
Noisy late __attribute__((init_priority(3000))) ("late");
extern Noisy first;
Noisy first __attribute__((init_priority(early))) ("first");
Noisy second __attribute__((init_priority(early))) ("second");

void between() __attribute__((constructor(1000)));
void between() { std::puts("between"); }
__attribute__((destructor(500))) void last() { std::puts("last"); }
__attribute__((destructor(600))) void before_last() { std::puts("before last"); }

int main() { std::puts("main"); }
