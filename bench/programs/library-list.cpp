// Inserting into, sorting, filtering and walking linked lists.
#include <cstdio>
#include <list>

unsigned next() {
    static unsigned long long state = 1;
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    return state >> 33;
}

int main() {
    unsigned long long total = 0;
    for (int round = 0; round < 800; ++round) {
        std::list<unsigned> numbers;
        for (int index = 0; index < 2000; ++index) numbers.insert(index % 2 ? numbers.begin() : numbers.end(), next());
        numbers.sort();
        numbers.remove_if([](unsigned number) { return number % 3 == 0; });
        for (unsigned number : numbers) total = total * 3 + number;
    }
    std::printf("%llu\n", total);
}
