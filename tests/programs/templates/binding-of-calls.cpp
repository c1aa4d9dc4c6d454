// A call in a template sees later overloads only if it depends on a template parameter.
#include <cstdio>

struct Base {};
struct Derived : Base {};
Derived global;

template <class... Rest> const char *pick(Base, Rest...) { return "early"; }
template <class... Rest> Derived make(Rest...) { return {}; }

template <class T, class... None> void calls(T parameter, None... none) {
    auto local = parameter;
    std::printf("fixed: %s %s %s\n", pick(Derived()), pick(global), pick(make()));
    std::printf("dependent: %s %s %s %s\n", pick(T()), pick(parameter), pick(local), pick(make<T>(parameter)));
    std::printf("empty pack: %s %s %s\n", pick(global, none...), pick(make(none...)), pick(make<None...>()));
    std::printf("lambda: %s %s\n", [](auto value) { return pick(value); }(global), pick([&] { return local; }()));
}

template <class T> struct Holder {
    using Alias = T;
    static inline T shared;
    T member;
    T get() { return member; }
    void calls() {
        std::printf("fixed: %s\n", pick(global));
        std::printf("members: %s %s %s %s %s\n", pick(member), pick(this->member), pick(get()), pick(shared),
                    pick(Alias()));
    }
    void outside();
};

template <class T> void Holder<T>::outside() { std::printf("outside: %s %s\n", pick(member), pick(shared)); }

const char *pick(Derived) { return "late"; }

int main() {
    calls(global);
    Holder<Derived>().calls();
    Holder<Derived>().outside();
}
