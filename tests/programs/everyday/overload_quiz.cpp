// "What does this print?": overloads, hiding and conversions.
#include <cstdio>
#include <cstddef>

#define SAYS(signature) const char* signature { return #signature; }
SAYS(f(int)) SAYS(f(unsigned)) SAYS(f(long)) SAYS(f(double)) SAYS(f(char)) SAYS(f(bool))
SAYS(f(const char*)) SAYS(f(void*)) SAYS(f(std::nullptr_t))
SAYS(g(int&)) SAYS(g(const int&)) SAYS(g(int&&)) SAYS(g(...))

struct Base {
    SAYS(h(int)) SAYS(h(int) const) SAYS(k(int))
    SAYS(r() &) SAYS(r() &&)
};
struct Middle : Base { using Base::h; SAYS(h(double)) SAYS(k(double)) };
struct Leaf : Middle {};
SAYS(p(Base*)) SAYS(p(Middle*)) SAYS(p(const void*)) SAYS(p(const Base&)) SAYS(p(const Middle&))

struct Metres { operator float() const { return 2.5f; } };
struct Both { operator int() { return 1; } operator int() const { return 2; } };
namespace shop { struct Item {}; SAYS(price(Item)) }
enum Small { one = 1 };
enum Wide : long { wide };
enum Big { big = 0x80000000 };

#define ASK(e) std::printf("%-28s %s\n", #e, e)

int main() {
    short s = 1; unsigned char u = 2; int i = 3; const int c = 4; char text[] = "x";
    ASK(f(s)); ASK(f(u)); ASK(f('a')); ASK(f(+'a')); ASK(f(1.f)); ASK(f(i < c)); ASK(f(1u + s)); ASK(f(1u + 1L));
    ASK(f(text)); ASK(f(&i)); ASK(f(&c)); ASK(f(nullptr)); ASK(f(one)); ASK(f(wide)); ASK(f(big));
    ASK(f(0xFFFFFFFF)); ASK(f(4294967295)); ASK(f(i ? 'a' : 0)); ASK(f(Metres())); ASK(f(u'x')); ASK(f(U'x'));
    ASK(g(i)); ASK(g(c)); ASK(g(i++)); ASK(g(++i)); ASK(g(s)); ASK(g(text)); ASK(g(i ? i : c)); ASK(g((s++, i)));
    Leaf leaf;
    const Leaf fixed{};
    ASK(leaf.h('a')); ASK(leaf.h(1.f)); ASK(fixed.h(1.0)); ASK(leaf.k(1)); ASK(leaf.Base::k(1.0));
    ASK(leaf.r()); ASK(Leaf().r());
    ASK(p(&leaf)); ASK(p(&fixed)); ASK(p(leaf)); ASK(price(shop::Item()));
    const char* (*chosen)(long) = f;
    ASK(chosen('a'));
    Both both;
    const Both& same = both;
    std::printf("%d %d %g\n", both + 0, same * 10, Metres() * both);
    std::printf("%d %zu %zu %d\n", -1 < 1u, sizeof(s + s), sizeof(i++), i);
}
