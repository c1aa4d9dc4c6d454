// Names of every kind. The symbols test compares them with g++'s; typeid shows the encodings of types.
#include <cstdarg>
#include <cstdio>
#include <iosfwd>
#include <string>
#include <typeinfo>
#include <vector>

namespace outer::inner {
struct Node {
    enum Colour { red };
    struct Link {};
    struct { int x; } unnamed;
    int value;
    static int count;
    static std::string label;
    Node(const Node*, Link, Colour);
    ~Node();
    void touch() const volatile;
    void take() &&;
    Node& operator-();
    Node& operator-(int);
    operator std::string() const;
    static void* operator new[](std::size_t, Link);
};
int Node::count;
std::string Node::label;
Node::Node(const Node*, Link, Colour) {}
Node::~Node() {}
void Node::touch() const volatile {}
void Node::take() && {}
Node& Node::operator-() { return *this; }
Node& Node::operator-(int) { return *this; }
Node::operator std::string() const { return label; }
void* Node::operator new[](std::size_t size, Link) { return ::operator new(size); }
}
using outer::inner::Node;

// Substitutions and abbreviations.
void twice(const char*, const char*, char*, const char* const*) {}
void streams(std::ostream&, std::istream&, std::iostream&, std::wostream&) {}
void containers(std::vector<std::string>, std::vector<std::vector<int>>&, std::allocator<char>) {}
void members(int Node::*, void (Node::*)() const, void (*)(), void (Node::*)(), void (*)() noexcept) {}
void arrays(const int (&)[2][3], int (*)[3], va_list, ...) {}
void numbers(bool, signed char, wchar_t, char16_t, char32_t, unsigned long long, __int128, long double, std::nullptr_t) {}
int operator""_km(unsigned long long) { return 0; }

// Tags.
std::string tagged_result() { return {}; }
std::string tagged_parameter(const std::string& text) { return text; }
std::vector<std::string> tagged_variable;
[[gnu::abi_tag("two", "one")]] void explicitly_tagged() {}

// Local entities.
inline int locals() {
    int total = 0;
    { static int same = Node::count; total += same; }
    { static int same = Node::count; total += same; }
    { struct Local { int get() { return 1; } }; total += Local().get(); }
    { struct Local { int get() { return 2; } }; total += Local().get(); }
    static std::string text;
    auto first = [](int) { static int inside = Node::count; return inside; };
    auto second = [](auto value, auto&&...) { return value; };
    std::printf("%s %s\n", typeid(first).name(), typeid(second).name());
    return total + first(1) + second(2, 'c');
}
struct Built {
    Built() { static int calls = Node::count; ++calls; }
    int member = [] { return 1; }();
};
struct Sized { Sized(int, char) {} };
struct Heir : Built, Sized { using Sized::Sized; };
inline const int& extended = Node::count + 1;
struct Defaults { int add(int a = [] { return 1; }() + [] { return 2; }(), int b = [] { return 3; }()) { return a + b; } };
namespace { struct Hidden {}; }

// Dependent signatures.
template <class T> struct Trait { static const bool value = true; using type = int; struct In { static const int size = 1; }; };
template <bool, class T> struct Pick { using type = T; };
template <int N> struct Count {};
struct Sample { int x; static int shared; using type = long; template <class U> struct Box {}; void run() {} };
template <class T> auto member_of(T t) -> decltype(t.x + 1) { return t.x; }
template <class T> auto static_of(T) -> decltype(T::shared) { return 0; }
template <class T> typename Pick<Trait<T>::value && Trait<T>::In::size == 1, int>::type picked(T) { return 0; }
template <class T> auto callable(T t) -> decltype(t.run(), void()) {}
template <class... T> auto sum(T... t) -> decltype((t + ...)) { return (t + ...); }
template <class... T> Count<sizeof...(T)> count(T&&...) { return {}; }
template <class T> auto later(T t, decltype(t) u) { return u; }
template <class T> typename T::template Box<typename T::type> nested(T) { return {}; }
template <class T, int N> Count<N * 2 + sizeof(T)> bound(T (&)[N]) { return {}; }
template <class T> auto casts(T t) -> decltype(static_cast<long>(t), (char)t, T(t), T{}, ++t, t++, -t, 1.5) { return 0; }
template <template <class> class Outer, class T> void unwrap(Outer<T>, Outer<int>) {}
template <int*, int Sample::*, void (Sample::*)(), int&, long, char, bool, Node::Colour> void values() {}
template <class T> T zero = T();
int global;
template <class T> auto resolved(T t) -> decltype(t + global + -4) { return t; }

int main() {
    const std::type_info* types[] = {
        &typeid(Node::Link), &typeid(decltype(Node::unnamed)), &typeid(Hidden), &typeid(const int (*)[3]),
        &typeid(void (Node::*)() const&), &typeid(void (*)() noexcept), &typeid(Pick<false, Count<-3>>),
        &typeid(std::vector<std::string>),
    };
    for (const std::type_info* type : types) std::puts(type->name());
    Sample sample{};
    char text[3];
    member_of(sample), static_of(sample), picked(sample), callable(sample), sum(1, 2), count(1, text), later(1, 2);
    resolved(Defaults().add() + Defaults().add(1));
    nested(sample), bound(text), casts(1), unwrap(Trait<char>(), Trait<int>());
    values<&global, &Sample::x, &Sample::run, global, -1, 'a', true, Node::red>();
    std::printf("%d %d %d %d\n", locals(), Heir(1, 2).member, extended, ++zero<int>);
}
