// Deduction of `noexcept`, of one pack beside a given one, through nested names in guides, and against aliases.
#include <cstdio>
#include <type_traits>

template <bool B> int promises(void (*)() noexcept(B)) { return B; }
void quiet() noexcept {}
void loud() {}

template <class... Given, class... Deduced> int count(Deduced...) { return 10 * sizeof...(Given) + sizeof...(Deduced); }

template <class T> struct Gauge {
    enum Mode { coarse, fine };
    static constexpr int points = 2;
    Gauge(T) {}
    Gauge(T, Mode) {}
    Gauge(const T (&)[points], int) {}
};
template <class T> explicit Gauge(T) -> Gauge<const T>;

template <class T> using Cursor = std::conditional_t<sizeof(T) == 1, T *, void *>;
template <class T> using Cursor = std::conditional_t<sizeof(T) == 1, T *, void *>;
template <class T, class Any> int write(Any) { return 1; }
template <class T> int write(Cursor<T>) { return 2; }

int main() {
    char letters[2] = {};
    std::printf("%d %d %d %d\n", promises(quiet), promises(loud), count<int, char>(1, 2.0, "3"), write<char>(+letters));
    Gauge direct(1);
    Gauge copied = 1;
    Gauge moded(1.0, Gauge<double>::fine);
    Gauge listed(letters, 0);
    static_assert(std::is_same_v<decltype(direct), Gauge<const int>> && std::is_same_v<decltype(copied), Gauge<int>>);
    static_assert(std::is_same_v<decltype(moded), Gauge<double>> && std::is_same_v<decltype(listed), Gauge<char>>);
    static_assert(__has_trivial_destructor(Gauge<int>) && __has_nothrow_copy(Gauge<int>) && !__has_trivial_constructor(Gauge<int>));
}
