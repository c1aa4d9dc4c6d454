// A ticket goes in a register, but an optional or a variant of one goes in memory.
#include <optional>
#include <variant>

struct Ticket {
    int number;
    explicit Ticket(int number) : number(number) {}
    Ticket(Ticket&&) = default;
    Ticket& operator=(Ticket&&) = default;
};

std::optional<Ticket> next(std::optional<Ticket> last);
std::variant<char, Ticket> next(std::variant<char, Ticket> last);
