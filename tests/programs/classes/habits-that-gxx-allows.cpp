// Programs in the wild rely on these, though the standard does not promise them.
#include <stdio.h>

struct Ledger {
    Ledger() { record(); }
    virtual ~Ledger() { record(); }
    virtual void record() = 0;
};
void Ledger::record() { puts("the pure function's body"); }

struct Journal : Ledger {
    void record() override { puts("journal"); }
};

struct Anchored {
    Anchored() {}
    Anchored(const Anchored&) { puts("copied instead of moved"); }
    Anchored(Anchored&&) = delete;
};
Anchored pass_on(Anchored given) { return given; }

int calls = 0;
const char* nickname(bool has_one) { return ++calls, has_one ? "Kit" : nullptr; }
constexpr int unset = 0, width = unset ?: 80;

int main() {
    Journal journal;
    pass_on(Anchored());
    puts(nickname(true) ?: "nobody");
    puts(nickname(false) ?: "nobody");
    printf("%d calls, width %d\n", calls, width);
}
