// When both a constructor and a conversion function could convert, g++'s choice depends on `const`.
#include <cstdio>
#include <string>

template <class Source> struct Target {
    Target() {}
    Target(Source&) { std::printf("constructor "); }
};
template <bool TakesConst> struct Mutating {
    using Result = Target<std::conditional_t<TakesConst, const Mutating, Mutating>>;
    operator Result() { return std::printf("conversion "), Result(); }
};
template <bool TakesConst> struct Reading {
    using Result = Target<std::conditional_t<TakesConst, const Reading, Reading>>;
    operator Result() const { return std::printf("conversion "), Result(); }
};

template <class Source> void convert() {
    using Result = typename Source::Result;
    Source source;
    Result direct(source), copied = source, braced{source};
    const Result& bound = source;
    Result&& moved = source;
    direct = source;
    static_cast<Result>(source);
    std::puts("");
}

struct Name {
    operator std::string() const { return "as a string"; }
    operator const char*() const { return "as a pointer"; }
};
struct Anything {
    template <class T> operator T() const { return T(); }
};

// Without a move constructor, a returned local is an lvalue again.
struct Twice {
    Twice() {}
    Twice(Twice&) { std::puts("from non-const"); }
    Twice(const Twice&) { std::puts("from const"); }
};
Twice pass_on(Twice parameter) { return parameter; }

int main() {
    pass_on(Twice());
    convert<Mutating<true>>();
    convert<Reading<true>>();
    convert<Reading<false>>();
    Name name;
    std::printf("%s %zu\n", std::string(name).c_str(), std::string(Anything()).size());
}
// flags: -std=c++17
