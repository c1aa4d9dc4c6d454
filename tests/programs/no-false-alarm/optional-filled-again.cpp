#include <cstdio>
#include <optional>
#include <utility>

struct Seat { int row, number; };

int main() {
    std::optional<Seat> seat = Seat{1, 2}, other = Seat{1, 2};
    const Seat* place = &*seat;
    int sum = 0;
    for (int way = 0; way < 4; way++) {
        if (way % 2) seat.reset(); else seat = std::nullopt;
        std::optional<Seat> copy = seat;
        sum += copy.has_value() + (seat == std::nullopt);
        if (way == 0) seat.emplace(Seat{1, 2});
        if (way == 1) seat = Seat{1, 2};
        if (way == 2) seat = other;
        if (way == 3) std::swap(seat, other);
        sum += place->row + seat->number;
    }
    std::printf("%d\n", sum);
}
