// flags: -std=c++14
// status: 7
// Before C++17, `throw(X)` sends any other exception to the unexpected handler.
#include <cstdio>
#include <cstdlib>
#include <exception>

struct Base {};
struct Derived : Base {};
struct Local {
    ~Local() { std::puts("unwound"); }
};

template <class T> void strict(T thrown) throw(Base, const char*) {
    Local local;
    throw thrown;
}
template <class... Allowed> void lenient() throw(Allowed...) { throw 1; }

struct Built {
    int value;
    Built() throw(Base) try : value((throw 2.5, 0)) {
    } catch (double) {
        std::puts("own handler");
    }
};

template <class Action> void attempt(Action action) {
    try {
        action();
    } catch (Derived&) {
        std::puts("Derived");
    } catch (const char* text) {
        std::puts(text);
    } catch (std::bad_exception& error) {
        std::puts(error.what());
    }
}

int main() {
    std::set_unexpected([] { std::puts("unexpected"), throw Derived(); });
    attempt([] { strict(Derived()); });
    attempt([] { strict("text"); });
    attempt([] { strict(1); });
    attempt([] { Built built; });
    attempt(lenient<char, std::exception>);

    std::set_terminate([] { std::puts("terminated"), std::exit(7); });
    attempt(lenient<char>);
}
