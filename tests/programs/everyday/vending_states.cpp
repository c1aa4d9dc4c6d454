// The state and observer patterns, with a table of member functions.
#include <cstdio>

namespace vending {
inline namespace v2 {
class Machine;

class Observer {
    friend Machine;
    Observer* m_next = nullptr;
    virtual void changed(const char* from, const char* to) noexcept = 0;
};

struct State {
    const char* const name;
    constexpr explicit State(const char* n) : name(n) {}
    virtual const State* coin(Machine&) const { return this; }
    virtual const State* button(Machine&) const { std::puts("  nothing happens"); return this; }
};

class Machine final {
public:
    using Event = const State* (State::*)(Machine&) const;
    struct Stock { int cans = 2, coins = 0; } stock;
    Machine();
    void watch(Observer& o) { o.m_next = m_observers; m_observers = &o; }
    void operator()(Event event) {
        const State* next = (m_state->*event)(*this);
        for (auto o = m_observers; o && next != m_state; o = o->m_next) o->changed(m_state->name, next->name);
        m_state = next;
    }
private:
    const State* m_state;
    Observer* m_observers{};
};

struct Idle : State { using State::State; const State* coin(Machine&) const override; };
struct Paid : State { using State::State; const State* button(Machine&) const override; };
const Idle idle{"idle"};
const Paid paid{"paid"};
const State empty{"empty"};
}
const State* Idle::coin(Machine& m) const { ++m.stock.coins; return &paid; }
const State* Paid::button(Machine& m) const { return --m.stock.cans ? &idle : &empty; }
}
vending::Machine::Machine() : m_state{&idle} {}

int main() {
    using vending::State;
    struct : vending::Observer {
        void changed(const char* from, const char* to) noexcept override { std::printf("%s -> %s\n", from, to); }
    } display;
    class Counter : public vending::Observer {
        int& total;
        void changed(const char*, const char*) noexcept final { total++; }
    public:
        Counter(int& t) : total(t) {}
    };
    int changes = 0;
    Counter counter = changes;
    vending::Machine machine;
    machine.watch(display);
    machine.watch(counter);
    static constexpr vending::Machine::Event events[] = {&State::button, &State::coin};
    for (const char* key = "0110101"; *key; ++key) machine(events[*key - '0']);
    auto [cans, coins] = machine.stock;
    std::printf(R"(%d "changes", %d cans, %d coins)" "\n", changes, cans, coins);
}
