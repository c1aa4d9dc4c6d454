// flags: -std=c++20
// show: layout
#include <compare>

struct Empty {};
struct Pair { long first, second; };
struct Triple { long first, second, third; };
struct Extended { long double value; };
struct [[gnu::packed]] Packed { char tag; int value; };
struct Closes { int handle; ~Closes(); };
struct Moves { Moves(const Moves&); Moves(Moves&&); Moves& operator=(Moves&&) noexcept; };

// Another order of the members would rank them differently.
struct Ranked {
    char first; double second; char third;
    friend auto operator<=>(const Ranked&, const Ranked&) = default;
};
