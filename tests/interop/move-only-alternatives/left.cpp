#include "shared.h"
#include <cstdio>

int main() {
    std::printf("%d\n", next(std::optional<Ticket>(Ticket(1)))->number);
    std::printf("%d\n", std::get<Ticket>(next(std::variant<char, Ticket>(Ticket(5)))).number);
}
