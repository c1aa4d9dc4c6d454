// flags: -std=c++20
// In a default member initialiser, the current place is that of the constructor or the list that uses it.
#include <cstdio>
#include <source_location>

struct Event {
    int code;
    std::source_location where = std::source_location::current();
    int line = __builtin_LINE();
};

struct Built {
    std::source_location where = std::source_location::current();
    Built(int) {}
    Built() = default;
};

struct Implicit {
    virtual ~Implicit() = default;
    std::source_location where = std::source_location::current();
};

void show(std::source_location where) { std::printf("%u %s\n", where.line(), where.function_name()); }

int main() {
    Event event{1};
    show(event.where);
    std::printf("%d\n", event.line);
    show(Event{
        .code = 2,
    }.where);
    show(Built(1).where);
    show(Built().where);
    show(Implicit().where);
}
