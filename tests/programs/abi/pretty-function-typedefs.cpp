// `__PRETTY_FUNCTION__` keeps the typedefs and the template parameters that a declaration is written with.
#include <cstdint>
#include <cstdio>
#include <functional>
#include <string>
#include <vector>
#define SHOW std::puts(__PRETTY_FUNCTION__)

typedef int Int;
using Cursor = Int*;
typedef void (*Callback)(Int);
typedef struct {} Unnamed;
typedef int Triple[3];
namespace n {
typedef long Wide;
struct Text {
    typedef char Unit;
    Unit at(Unit, Text*, Wide) { SHOW; return 0; }
};
void near(Wide, Text) { SHOW; }
template <class T> using Many = std::vector<T>;
}
using n::Wide;

size_t sizes(size_t, uint8_t, std::uint32_t) { SHOW; return 0; }
Cursor derived(const Int&, Cursor, const Cursor*, Callback, Unnamed, Triple, Wide) { SHOW; return nullptr; }
std::string library(const std::string&, std::vector<Int>, std::vector<std::string>::size_type, n::Many<int>) { SHOW; return ""; }
void inner(std::function<void(size_t)>, void (*)(size_t), decltype(1), FILE*) { SHOW; }
auto deduced(Int) { SHOW; }
auto trailing() -> size_t { SHOW; return 0; }
void redeclared(int);
void redeclared(Int) { SHOW; [](size_t) { SHOW; }(0); }

template <class T, class U = int> struct Box {
    typedef T value_type;
    using reference = T&;
    struct Part { void same_as_argument(T, int) { SHOW; } };
    Box() { SHOW; }
    Box(const Box&) { SHOW; }
    value_type members(reference, size_t, const value_type*, Part) { SHOW; return T(); }
    reference front() { SHOW; return held; }
    template <class V> void nested(V, T, Int, std::vector<T>, Box<V>*) { SHOW; }
    static void dependent(typename std::vector<T>::iterator, Box<int>*) { SHOW; }
    operator T() { SHOW; return T(); }
    void outside(T, std::string);
    void lambda() { [](T, Int) { SHOW; }(T(), 1); }
    T held;
};
template <class X, class Y> void Box<X, Y>::outside(X, std::string) { SHOW; }
template <class T> struct Box<T*, char> { void partial(T, T*) { SHOW; } };
template <> struct Box<void, void> { void full(Int) { SHOW; } };
template <int N, class... Rest> struct Pack { void expand(Rest..., int (&)[N]) { SHOW; } };

template <class T> typename T::value_type member_type(T, n::Many<T>) { SHOW; return {}; }
template <class T> std::enable_if_t<sizeof(T) == 4> condition(T) { SHOW; }
template <class T> auto expression(T t) -> decltype(t + 1) { SHOW; return t; }
template <class T> void name() { SHOW; }
template <class T> void special(T) {}
template <> void special<Int>(Int) { SHOW; }

int main() {
    n::Text().at(0, nullptr, 0), n::near(0, {});
    sizes(0, 0, 0), derived(0, 0, 0, 0, {}, 0, 0), library("", {}, 0, {}), inner({}, 0, 0, 0);
    deduced(1), trailing(), redeclared(1);
    Box<int> box, copy(box);
    int pair[2] = {};
    box.members(pair[0], 0, 0, {}), box.front(), box.nested<char>('a', 1, 1, {}, 0), box.dependent({}, 0);
    (void)int(box), box.outside(1, ""), box.lambda(), Box<int>::Part().same_as_argument(1, 1);
    Box<int*, char>().partial(1, 0), Box<void, void>().full(1), Pack<2, int, char>().expand(1, 1, pair);
    member_type(std::string(), {}), condition(1), expression(1), special(1);
    name<size_t>(), name<Box<int>>(), name<Box<char, long>>(), name<std::vector<std::string>>();
    [](size_t, auto) { SHOW; }(1, 1);
}
