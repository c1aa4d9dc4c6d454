#include <cstdio>

struct First { virtual ~First() {} int first = 1; };
struct Second { virtual ~Second() {} int second = 2; int get() { return second; } };
struct Both : First, Second {};

int main() {
    Second object;
    try { throw new Both; } catch (Second* const& p) { std::printf("%d\n", p->second); delete p; }
    try { throw Both(); } catch (Second sliced) { std::printf("%d\n", sliced.second); }
    try { throw nullptr; } catch (int* p) { std::printf("%d\n", p == nullptr); }
    try { throw &Second::second; } catch (int Second::*p) { std::printf("%d\n", object.*p); }
    try { throw nullptr; } catch (int Second::*p) { std::printf("%d\n", p == nullptr); }
    try { throw &Second::get; } catch (int (Second::*p)()) { std::printf("%d\n", (object.*p)()); }
    try { throw "text"; } catch (const char* p) { std::puts(p); }
    try {
        try { throw 1.5; } catch (double& d) { d = 2.5; throw; }
    } catch (double d) {
        std::printf("%g\n", d);
    }
}
