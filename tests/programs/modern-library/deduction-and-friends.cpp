// flags: -std=c++20
// not g++: g++ 12 gives a friend that is defined in a class no access through it; the output is GCC 16's
#include <cstdio>
#include <initializer_list>

template <class T> struct Outer {
    template <class U> struct Box;
    static auto wrap(double value) { return Box{value}; }

    class Secret {
        int code = 7;
        friend Outer;
    };
    struct Reader {
        friend int peek(Reader, Secret secret) { return [&] { return secret.code; }(); }
    };
};

template <class T> template <class U> struct Outer<T>::Box {
    U held;
    Box(U value) : held(value) {}
};

int main() {
    std::initializer_list sizes{3L, 4L};
    std::printf("%g %d %zu %zu\n", Outer<int>::wrap(1.5).held, peek(Outer<int>::Reader(), {}), sizes.size(), sizeof *sizes.begin());
}
