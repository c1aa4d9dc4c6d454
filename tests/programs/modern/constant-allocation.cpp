// flags: -std=c++20
// C++20 lets a constant expression allocate, destroy, and change the active member of a union.
#include <cstdio>

struct Node {
    int value;
    Node *next;
};

constexpr int sum_of_list(int count) {
    Node *head = nullptr;
    for (int i = 1; i <= count; ++i)
        head = new Node{i, head};
    int sum = 0;
    while (Node *node = head) {
        sum += node->value;
        head = node->next;
        delete node;
    }
    delete head;
    return sum;
}
static_assert(sum_of_list(10) == 55);

constexpr int primes_below(int limit) {
    bool *crossed = new bool[limit]();
    int *seeds = new int[limit]{2, 3};
    int count = seeds[1] - 3 + seeds[limit - 1];
    for (int i = 2; i < limit; ++i) {
        count += !crossed[i];
        for (int j = i; j < limit; j += i)
            crossed[j] = j != i || crossed[j];
    }
    delete[] crossed;
    delete[] seeds;
    return count;
}
static_assert(primes_below(100) == 25);

struct Noted {
    long *log = nullptr;
    int digit = 0;
    constexpr ~Noted() { *log = *log * 10 + digit; }
};
struct Whole : Noted {
    Noted first, rest[2];
    constexpr Whole(long *log) : Noted{log, 1}, first{log, 2}, rest{{log, 3}, {log, 4}} {}
    constexpr ~Whole() { *log = *log * 10 + 5; }
};
constexpr int digit_of(Noted noted) { return noted.digit; }

constexpr long order_of_destruction() {
    long log = 0;
    {
        const Noted last{&log, 9};
        Whole whole(&log);
        const Noted &extended = Noted{&log, 8};
        Noted{&log, 6};
        digit_of({&log, 7});
    }
    delete[] new Noted[2]{{&log, 1}, {&log, 2}};
    for (int i = 3;; ++i) {
        Noted turn{&log, i};
        if (i == 4)
            break;
    }
    return log;
}

union Number {
    int whole;
    double parts[2];
};
constexpr double switch_members() {
    Number number;
    number.whole = 3;
    int kept;
    kept = number.whole;
    number.parts[1] = 0.5;
    try {
        return kept + number.parts[1];
    } catch (...) {
        return 0;
    }
}
static_assert(switch_members() == 3.5);

struct Quiet {
    int value;
    constexpr ~Quiet() { value = 0; }
};
constexpr Quiet quiet{4};
static_assert(quiet.value == 4);

constexpr int where() { return __builtin_is_constant_evaluated() ? 1 : 2; }

int main() {
    constexpr long order = order_of_destruction();
    constexpr int early = where();
    int late = where();
    std::printf("%ld %ld %d %d %d\n", order, order_of_destruction(), early, late, quiet.value);
}
