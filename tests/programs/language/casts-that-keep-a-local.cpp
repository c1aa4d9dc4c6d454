// Only a name is moved from, or built in place, when it is returned or thrown. A cast to the same object is copied.
#include <cstdio>

struct Loud {
    Loud() {}
    Loud(const Loud&) { std::puts("copy"); }
    Loud(Loud&&) { std::puts("move"); }
};

Loud local() {
    Loud loud;
    return static_cast<Loud&>(loud);
}
Loud in_c_style(Loud loud) { return (Loud&)loud; }
Loud without_const(Loud loud) { return const_cast<Loud&>(loud); }
Loud in_parentheses(Loud loud) { return (loud); }
void thrown() {
    Loud loud;
    throw static_cast<Loud&>(loud);
}

int main() {
    local();
    in_c_style(Loud());
    without_const(Loud());
    in_parentheses(Loud());
    try {
        thrown();
    } catch (const Loud&) {
    }
}
