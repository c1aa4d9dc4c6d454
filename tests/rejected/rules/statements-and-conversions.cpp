void nothing();
struct Unknown;
struct Guarded {
    Guarded() try {} catch (...) { return; } // error
    ~Guarded() { return nothing(); } // error
    void act();
};
void handler(int code) try {} catch (int code) {} // error
auto *deduced() { return; } // error

struct Base { int a; };
struct Derived : Base { int b; };
typedef long Long;

void statements(unsigned choice, int **table, void *raw) {
    switch (choice) { case -1:; } // error
    while (static int once = 0) {} // error
    try {} catch (Unknown *) {} // error
    auto [a] = Derived(); // error
    void inner(unsigned = choice); // error
    int nested = {{1}}; // error
    float huge{1e300}; // error
    bool truth{raw}; // warning
    reinterpret_cast<const int **>(table); // error
    raw - raw; // error
    raw < nullptr; // error
    choice.~Long(); // error
    &(Guarded::act); // error
}
