// A load may leave a loop only if nothing in the loop changes it, and only if it cannot fault.
#include <cerrno>
#include <cmath>
#include <cstdio>
#include <cstring>
#define APART __attribute__((noinline))

struct Counter {
    int limit, total;
    int* cells;
    char label[4];
};

APART int through_same_type(Counter* counter) {
    int rounds = 0;
    for (int i = 0; i < counter->limit; ++i, ++rounds) counter->cells[0] = 3;
    return rounds;
}

APART int through_bytes(Counter* counter, unsigned char* bytes) {
    int rounds = 0;
    for (; rounds < counter->limit; ++rounds) bytes[0] = 2;
    return rounds;
}

APART int through_cast(Counter* counter, void* raw) {
    int rounds = 0;
    for (; rounds < counter->limit; ++rounds) std::memset(raw, 0, 1);
    return rounds;
}

APART int through_other_object(Counter* first, Counter* second) {
    for (int i = 0; i < first->limit; ++i) {
        first->total += 1;
        second->total += 10;
    }
    return first->total;
}

APART int through_whole_copy(Counter* first, Counter* second, const Counter* from) {
    int rounds = 0;
    for (; rounds < first->limit; ++rounds) *second = *from;
    return rounds;
}

union Bits {
    float number;
    unsigned pattern;
};

APART unsigned through_union(Bits* written, Bits* read, int rounds) {
    unsigned sum = 0;
    for (int i = 0; i < rounds; ++i) {
        written->number = i;
        sum += read->pattern >> 20;
    }
    return sum;
}

APART int never_entered(const Counter* nowhere, int rounds) {
    int sum = 0;
    for (int i = 0; i < rounds; ++i) sum += nowhere->total;
    return sum;
}

APART int never_chosen(const Counter* nowhere, int rounds) {
    int sum = 0;
    for (int i = 0; i < rounds; ++i) {
        sum += nowhere ? nowhere->total : i;
        if (!nowhere) continue;
        sum += nowhere->limit;
    }
    return sum;
}

APART void lower(Counter* counter) { --counter->limit; }
APART void scale(double* factor) { *factor *= 2; }

APART int through_calls(Counter* counter, double* factor) {
    int rounds = 0;
    for (; rounds < counter->limit; ++rounds) scale(factor);
    for (int i = 0; i < counter->limit; ++i, ++rounds) lower(counter);
    return rounds;
}

APART void leaves_by_throwing(Counter* counter) {
    for (;;) {
        counter->total += 7;
        if (counter->total > 30) {
            counter->total += 1000;
            throw counter->total;
        }
    }
}

APART int catches_and_goes_on(Counter* counter) {
    int rounds = 0;
    for (; rounds < counter->limit; ++rounds) {
        try {
            if (rounds % 2) {
                --counter->limit;
                throw 1;
            }
        } catch (int) {
        }
    }
    return rounds;
}

APART int sees_errno(const int* error, double number) {
    int rounds = 0;
    double sum = 0;
    for (; *error == 0 && rounds < 9; ++rounds) sum += std::sqrt(number - rounds);
    return std::isnan(sum) ? rounds : -1;
}

int main() {
    auto fresh = [] { return Counter{9, 0, nullptr, "abc"}; };
    Counter counter = fresh(), small{2, 0, nullptr, ""};
    counter.cells = &counter.limit;
    std::printf("%d\n", through_same_type(&counter));
    std::printf("%d\n", through_bytes(&(counter = fresh()), reinterpret_cast<unsigned char*>(&counter)));
    std::printf("%d\n", through_cast(&(counter = fresh()), &counter));
    std::printf("%d\n", through_other_object(&(counter = fresh()), &counter));
    std::printf("%d\n", through_whole_copy(&(counter = fresh()), &counter, &small));
    Bits bits{};
    std::printf("%u\n", through_union(&bits, &bits, 5));
    std::printf("%d %d\n", never_entered(nullptr, 0), never_chosen(nullptr, 5));
    double factor = 1;
    std::printf("%d\n", through_calls(&(counter = fresh()), &factor));
    try {
        leaves_by_throwing(&(counter = fresh()));
    } catch (int thrown) {
        std::printf("%d %d %g\n", thrown, counter.total, factor);
    }
    std::printf("%d\n", catches_and_goes_on(&(counter = fresh())));
    errno = 0;
    std::printf("%d\n", sees_errno(&errno, 2.5));
}
