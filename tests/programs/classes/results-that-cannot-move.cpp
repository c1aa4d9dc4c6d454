// The result of a conversion function, or of a `std::function`, is the object itself.
#include <cstdio>
#include <functional>
#include <optional>

struct Fixed {
    int value;
    Fixed(int value) : value(value) {}
    Fixed(Fixed &&) = delete;
};
struct Maker { operator Fixed() const { return Fixed(3); } };
struct Explicit { explicit operator Fixed() const { return Fixed(4); } };
struct Derived : Maker {};
template <class F> struct Later {
    F make;
    operator decltype(make())() const { return make(); }
};
struct Holder {
    Fixed member;
    Holder() : member(Maker{}) {}
};
static_assert(std::is_constructible_v<Fixed, Explicit> && !std::is_convertible_v<Explicit, Fixed>);

int main() {
    Fixed a(Maker{}), b{Maker{}}, c(Explicit{}), d(Derived{}), *e = new Fixed(Maker{});
    printf("%d %d %d %d %d %d\n", a.value, b.value, c.value, d.value, e->value, Holder().member.value);
    delete e;
    std::function<Fixed(int)> make = [](int value) { return Fixed(value); };
    std::optional<Fixed> held;
    held.emplace(Later<std::function<Fixed()>>{[&] { return make(9); }});
    printf("%d %d\n", make(2).value, held->value);
}
