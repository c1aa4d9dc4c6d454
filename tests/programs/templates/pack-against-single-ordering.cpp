// A list without a trailing pack is more specialized than one with it, at any depth.
#include <cstdio>
#include <tuple>

template <class Last> void sizes(const std::tuple<Last> *) { printf("%zu\n", sizeof(Last)); }
template <class First, class... Rest> void sizes(const std::tuple<First, Rest...> *) {
    printf("%zu ", sizeof(First));
    sizes(static_cast<const std::tuple<Rest...> *>(nullptr));
}

template <int...> struct List {};
template <int First, int... Rest> int sum(List<First, Rest...>, int before);
template <int Last> int sum(List<Last>, int before) { return before + Last; }
template <int First, int... Rest> int sum(List<First, Rest...>, int before) { return sum(List<Rest...>(), before + First); }

template <class A, class... More> const char *arity(void (*)(A, More...)) { return "several"; }
template <class A> const char *arity(void (*)(A)) { return "one"; }
void one(int) {}
void two(int, int) {}

int main() {
    std::tuple<int, char, long> tuple;
    sizes(&tuple);
    printf("%d %s %s\n", sum(List<1, 2, 3>(), 0), arity(one), arity(two));
}
