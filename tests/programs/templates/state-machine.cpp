// A state machine whose table is a list of types, with reflection on aggregates and on signatures.
#include <cstdio>
#include <tuple>
#include <type_traits>
#include <utility>

template <class F> struct Signature : Signature<decltype(&F::operator())> {};
template <class R, class... Args> struct Signature<R (*)(Args...)> {
    using Result = R;
    template <std::size_t I> using Argument = std::decay_t<std::tuple_element_t<I, std::tuple<Args...>>>;
};
template <class R, class C, class... Args> struct Signature<R (C::*)(Args...) const> : Signature<R (*)(Args...)> {};

struct Anything { template <class T> operator T() const; };
template <class T, class... Fields> constexpr auto field_count(long, Fields...) { return sizeof...(Fields) - 1; }
template <class T, class... Fields> constexpr auto field_count(int, Fields... fields) -> decltype(T{fields...}, std::size_t()) {
    return field_count<T>(0, fields..., Anything{});
}

struct Locked { static constexpr auto name = "locked"; int refused; };
struct Open { static constexpr auto name = "open"; int credit; bool beeped; };
struct Coin { int value; };
struct Push {};

template <class States, class... Rules> class Machine;
template <class... States, class... Rules> class Machine<std::tuple<States...>, Rules...> {
    std::tuple<States...> states;
    std::tuple<Rules...> rules;
    const void *current = &std::get<0>(states);

    template <class Rule, class Event> bool attempt(Rule &rule, const Event &event) {
        using S = Signature<Rule>;
        if constexpr (std::is_same_v<typename S::template Argument<1>, Event>) {
            auto &from = std::get<typename S::template Argument<0>>(states);
            if (current == &from) return current = &(std::get<typename S::Result>(states) = rule(from, event));
        }
        return false;
    }
public:
    explicit Machine(Rules... rules) : rules(rules...) {}
    template <class... Events> void feed(Events... events) {
        auto one = [this](auto event) {
            bool handled = std::apply([&](auto &...rule) { return (attempt(rule, event) || ...); }, rules);
            ((current == &std::get<States>(states) && std::printf("%s%s/%zu ", handled ? "" : "still ", States::name, field_count<States>(0))), ...);
        };
        (one(events), ...);
        std::puts("");
    }
};
template <class... States, class... Rules> auto machine(Rules... rules) { return Machine<std::tuple<States...>, Rules...>(rules...); }
Locked pass(const Open &open, Push) { std::printf("(spent %d) ", open.credit); return {}; }

int main() {
    machine<Locked, Open>([](Locked, Coin coin) { return Open{coin.value}; }, [](Locked was, Push) { return Locked{was.refused + 1}; }, pass)
        .feed(Push{}, Coin{50}, Coin{20}, Push{});
}
