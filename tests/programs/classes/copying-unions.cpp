// A union has each copy or move for which its members have a usable and trivial one.
#include <cstdio>
#include <optional>
#include <type_traits>

struct LoudMove {
    int value = 3;
    LoudMove() = default;
    LoudMove(const LoudMove&) = default;
    LoudMove(LoudMove&&) { std::puts("moved"); }
    LoudMove& operator=(const LoudMove&) = default;
    LoudMove& operator=(LoudMove&&) { return std::puts("moved"), *this; }
};
struct OnlyMove {
    OnlyMove(OnlyMove&&) = default;
};
template <class T> union Holder {
    T held;
    Holder() : held() {}
};

static_assert(!std::is_copy_constructible_v<Holder<OnlyMove>> && std::is_move_constructible_v<Holder<OnlyMove>>);
static_assert(!std::is_copy_constructible_v<std::optional<OnlyMove>>);

struct Plain {};
class Trusting {
    friend constexpr Plain::Plain(const Plain&) noexcept;
};

int main() {
    Holder<LoudMove> first, copied(first), moved(std::move(first));
    copied = std::move(moved);
    std::printf("%d\n", copied.held.value);
}
