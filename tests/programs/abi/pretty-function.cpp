// __PRETTY_FUNCTION__ in g++'s own words.
#include <cstdio>
#include <string>
#include <vector>

#define TELL std::puts(__PRETTY_FUNCTION__)

namespace shop {
struct Till {
    Till(unsigned long, short) { TELL; }
    virtual ~Till() { TELL; }
    virtual const char* const* names(void (*)(int), int Till::*, ...) const { TELL; return nullptr; }
    static int (*handler())(char) { TELL; return nullptr; }
    operator bool() && { TELL; return true; }
    Till& operator+=(const std::string&) { TELL; return *this; }
    template <class T> operator T*() { TELL; return nullptr; }
};
}
namespace { void hidden(const int (&)[2]) { TELL; } }

template <class T, int N, class... Rest> struct Box {
    Box() { TELL; }
    const T* get(T&, std::vector<T>) const { TELL; return nullptr; }
    template <class U> static void convert(U&&, T) { TELL; }
    struct Lid { void open() { TELL; } };
};
template <class A, class B> struct Pair { void swap() { TELL; } };
template <class T> struct Slot { void put(T, int) { TELL; } T take() { TELL; return T(); } int size() const { TELL; return 1; } };
template <> struct Slot<char> { void put(char) { TELL; } };

enum class Suit { clubs, hearts };
template <Suit S, bool B, char C, class T> void show(T) { TELL; }
template <class... T> void all(const T&...) { TELL; }

int main() {
    TELL;
    shop::Till till(1, 2);
    till.names(nullptr, nullptr);
    till.handler();
    till += "";
    static_cast<shop::Till&&>(till).operator bool();
    till.operator long*();
    hidden({1, 2});
    std::string text;
    Box<std::string, 2, long, char> box;
    box.get(text, {});
    box.convert(1.5, text);
    Box<float, 0>::Lid().open();
    Pair<int, int>().swap();
    Slot<double> slot;
    slot.put(1, 2), slot.take(), slot.size();
    Slot<int>().put(1, 2), Slot<int>().take(), Slot<int>().size();
    Slot<char>().put('c');
    auto lambda = [](int, char) mutable { TELL; };
    lambda(1, 2);
    show<Suit::hearts, true, 'x'>(lambda);
    show<Suit::clubs, false, 'y'>(std::vector<std::vector<unsigned>>());
    all(1, "two");
    struct Local { void run() { TELL; } };
    Local().run();
}
