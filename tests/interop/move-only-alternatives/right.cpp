#include "shared.h"

std::optional<Ticket> next(std::optional<Ticket> last) { return Ticket(last->number + 1); }
std::variant<char, Ticket> next(std::variant<char, Ticket> last) { return Ticket(std::get<Ticket>(last).number + 1); }
