// flags: -std=c++20
// varies: which constructors are noexcept
// What a wrapper can do, and whether it does so trivially or without throwing, follows from its elements.
#include <array>
#include <chrono>
#include <cstdio>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <unordered_map>
#include <variant>
#include <vector>
using namespace std;

struct Explicit {
    explicit Explicit();
    explicit Explicit(int);
};
struct OwnCopy {
    OwnCopy(const OwnCopy&);
    OwnCopy(OwnCopy&&) = default;
    OwnCopy& operator=(const OwnCopy&) = default;
    OwnCopy& operator=(OwnCopy&&) = default;
};
struct OwnMove {
    OwnMove(const OwnMove&) = default;
    OwnMove(OwnMove&&) noexcept;
    OwnMove& operator=(const OwnMove&) = default;
    OwnMove& operator=(OwnMove&&) = default;
};
struct OwnAssignment {
    OwnAssignment(const OwnAssignment&) = default;
    OwnAssignment& operator=(const OwnAssignment&) = default;
    OwnAssignment& operator=(OwnAssignment&&);
};
struct Constant {
    const int value;
};
struct Base {};
struct Derived : Base {};

// No, yes, without throwing, trivially.
template <class T, class... Source> char constructs() {
    return "-ynt"[is_constructible_v<T, Source...> + is_nothrow_constructible_v<T, Source...> +
                  is_trivially_constructible_v<T, Source...>];
}
template <class T, class Source> char assigns() {
    return "-ynt"[is_assignable_v<T&, Source> + is_nothrow_assignable_v<T&, Source> +
                  is_trivially_assignable_v<T&, Source>];
}

template <class T, class Source> void takes() {
    printf(" %c%c%c%c%d%d", constructs<T, Source>(), constructs<T, const Source&>(), assigns<T, Source>(),
           assigns<T, const Source&>(), is_convertible_v<Source, T>, is_convertible_v<const Source&, T>);
}

template <class... T> void alone(const char* name) {
    printf("%-14s", name);
    ((takes<T, T>(), printf("%c%d%d", constructs<T>(), requires(void (*call)(T)) { call({}); }, is_swappable_v<T>)), ...);
    puts("");
}

template <class E> void wrapped(const char* name) {
    alone<optional<E>, variant<int, E>, tuple<E>, tuple<E, int>, pair<E, int>, array<E, 2>>(name);
}

template <class To, class From> void converted(const char* name) {
    printf("%-14s", name);
    takes<optional<To>, From>();
    takes<optional<To>, optional<From>>();
    takes<variant<monostate, To>, From>();
    takes<tuple<To>, From>();
    takes<tuple<To, int>, tuple<From, int>>();
    takes<tuple<To, int>, pair<From, int>>();
    takes<pair<To, int>, pair<From, int>>();
    puts("");
}

int main() {
    wrapped<int>("int");
    wrapped<string>("string");
    wrapped<unique_ptr<int>>("unique_ptr");
    wrapped<Explicit>("Explicit");
    wrapped<OwnCopy>("OwnCopy");
    wrapped<OwnMove>("OwnMove");
    wrapped<OwnAssignment>("OwnAssignment");
    wrapped<Constant>("Constant");
    alone<map<int, int>, unordered_map<int, int>, vector<int>::reverse_iterator, tuple<int&>>("others");

    converted<long, int>("widening");
    converted<int, string>("unrelated");
    converted<Explicit, int>("explicit");
    converted<string, const char*>("allocating");
    converted<unique_ptr<Base>, unique_ptr<Derived>>("move only");
    converted<Constant, Constant>("no assignment");

    takes<function<int()>, int (*)()>();
    takes<reference_wrapper<Base>, reference_wrapper<Derived>>();
    takes<reference_wrapper<const int>, int>();
    takes<shared_ptr<Base[]>, Derived*>();
    takes<reverse_iterator<const int*>, reverse_iterator<int*>>();
    takes<chrono::duration<long, atto>, chrono::duration<long, exa>>();
    printf("\n%d%d%d%d\n", is_standard_layout_v<list<int>>, is_standard_layout_v<map<int, int>>,
           is_standard_layout_v<function<void()>>, is_standard_layout_v<vector<int>>);
}
