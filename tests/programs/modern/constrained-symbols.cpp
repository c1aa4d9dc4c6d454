// flags: -std=c++20
// Each form of a constraint in a symbol, and two instances that differ in nothing else.
extern "C" int printf(const char*, ...);

template <class T> concept Any = true;
template <class T, class U> concept Pair = true;
template <class T> concept Narrower = Any<T> && true;

namespace lib {
template <class T> concept Nested = true;
template <class T, class U = int> concept Defaulted = true;
template <class T> constexpr bool holds = true;

struct Widget {
    using type = int;
    static const bool flag = true;
    int size() noexcept { return 0; }
};
}  // namespace lib

template <Any T> void plain(T) {}
template <lib::Nested T, class U> void qualified(T, U) {}
template <class T, Pair<T> U> void with_argument(T, U) {}
template <lib::Defaulted T> void with_default(T) {}
void abbreviated(Any auto, auto, lib::Nested auto&&) {}
template <class T> requires Any<T> && lib::Defaulted<T*> void in_head(T) {}
template <class T> void trailing(T) requires lib::holds<T> || (sizeof(T) > 1) {}
template <Any T> requires Pair<T, T> void everywhere(T t) requires(!lib::Nested<decltype(t)> || T::flag) {}
template <Any... T> void pack(T...) {}
template <class... T> requires(Any<T> && ...) void folded(T...) {}
template <Any auto V, int W, auto Z> void values() {}

template <class T>
    requires requires(T t) {
        t.size();
        { t.size() } noexcept;
        { t.size() } -> Pair<int>;
        typename T::type;
        requires Any<T>;
    } || requires { sizeof(T); }
void required(T) {}

template <class T> struct Box {
    Box() requires Any<T> {}
    void member() requires Any<T> {}
    template <Any U> void member_template(U) requires Pair<T, U> {}
    friend void companion(Box) requires Any<T> {}
    template <class U> friend void companions(Box, U) requires Pair<T, U> {}
};

template <Any T> int rank(T) { return 1; }
int before = rank(0);
template <Narrower T> int rank(T) { return 2; }

int main() {
    plain(1), qualified(1, 2), with_argument(1, 2), with_default(1), abbreviated(1, 2, 3), in_head(1), trailing(1);
    everywhere(lib::Widget()), pack(1, 2), folded(1, 2), values<1, 2, 3>(), required(lib::Widget());
    Box<int> box;
    box.member(), box.member_template(1), companion(box), companions(box, 1);
    printf("%d %d\n", before, rank(0));
}
