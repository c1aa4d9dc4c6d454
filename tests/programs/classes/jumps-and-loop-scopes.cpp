// Every jump destroys exactly the objects whose scopes it leaves.
#include <cstdio>

struct Noisy {
    int n;
    Noisy(int n) : n(n) { std::printf("+%d ", n); }
    Noisy(const Noisy& other) : n(other.n + 100) { std::printf("+%d ", n); }
    ~Noisy() { std::printf("-%d ", n); }
    explicit operator bool() const { return n < 3; }
};

void gotos() {
    int round = 0;
    Noisy outer(1);
again:
    Noisy repeated(2);
    {
        Noisy inner(3);
        if (++round == 1) goto again;
        for (Noisy each(4);;) {
            if (round == 2) goto sideways;
        }
    }
    {
        int skipped;
    sideways:
        skipped = 5;
        Noisy last(skipped);
    }
}

void loops() {
    int i = 0;
    while (Noisy each{i++}) {
        Noisy body(10);
        if (i == 1) continue;
        if (i == 2) break;
    }
    std::puts("while");
    i = 0;
    for (Noisy init(20); Noisy each{i}; ++i) {
        if (i == 1) continue;
        std::printf("body ");
    }
    std::puts("for");
    i = 0;
    do {
        Noisy body(30);
        if (i == 0) continue;
    } while (Noisy(++i));
    std::puts("do");
    for (i = 0; Noisy(i); ++i) {
        switch (Noisy chosen(40 + i); chosen.n) {
        case 40: { Noisy arm(50); continue; }
        case 41: break;
        default: { Noisy arm(51); break; }
        }
        std::printf("after ");
    }
}

Noisy early(bool leave) {
    Noisy named(60);
    int n = ({ Noisy inside(61); if (leave) return Noisy(62); inside.n; });
    named.n += n - 61;
    return named;
}

void variable_length(int length) {
    struct Counted : Noisy { Counted() : Noisy(next()) {} static int next() { static int n = 70; return n++; } };
    for (int round = 0; round < 2; ++round) {
        Counted items[length + round];
        int plain[length][2];
        plain[length - 1][1] = int(sizeof plain);
        if (round == 0) continue;
        std::printf("%d ", plain[length - 1][1]);
    }
}

int main() {
    gotos();
    std::puts("");
    loops();
    std::puts("");
    early(true);
    early(false);
    std::puts("");
    variable_length(2);
    std::puts("");
}
