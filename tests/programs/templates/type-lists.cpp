// Algorithms on lists of types: partial specialization, template template parameters and packs.
#include <cstdio>
#include <type_traits>

template <class... Ts> struct List { static constexpr int size = sizeof...(Ts); };

template <class... Lists> struct Join { using type = List<>; };
template <class... As> struct Join<List<As...>> { using type = List<As...>; };
template <class... As, class... Bs, class... Rest>
struct Join<List<As...>, List<Bs...>, Rest...> : Join<List<As..., Bs...>, Rest...> {};

template <template <class> class Keep, class L> struct Filter;
template <template <class> class Keep, class... Ts>
struct Filter<Keep, List<Ts...>> : Join<std::conditional_t<Keep<Ts>::value, List<Ts>, List<>>...> {};

template <template <class...> class F, class L> struct Map;
template <template <class...> class F, template <class...> class L, class... Ts>
struct Map<F, L<Ts...>> { using type = L<F<Ts>...>; };

template <class T, class L> struct IndexOf;
template <class T, class... Ts> struct IndexOf<T, List<T, Ts...>> : std::integral_constant<int, 0> {};
template <class T, class U, class... Ts>
struct IndexOf<T, List<U, Ts...>> : std::integral_constant<int, 1 + IndexOf<T, List<Ts...>>::value> {};

template <class Pivot> struct Than {
    template <class T> using Smaller = std::bool_constant<(sizeof(T) < sizeof(Pivot))>;
    template <class T> struct NotSmaller : std::negation<Smaller<T>> {};
};
template <class L> struct Sort { using type = L; };
template <class Head, class... Tail> struct Sort<List<Head, Tail...>> {
    template <template <class> class Keep> using Part = typename Sort<typename Filter<Keep, List<Tail...>>::type>::type;
    using type = typename Join<Part<Than<Head>::template Smaller>, List<Head>, Part<Than<Head>::template NotSmaller>>::type;
};

template <class T> using Pointer = T *;
template <class... Ts> void sizes(List<Ts...>) {
    (std::printf("%zu ", sizeof(Ts)), ...);
    std::puts("");
}

int main() {
    using All = List<double, char, long double, int *, short, float>;
    sizes(All{});
    sizes(Sort<All>::type{});
    sizes(Filter<std::is_floating_point, All>::type{});
    sizes(Map<Pointer, All>::type{});
    std::printf("%d %d\n", IndexOf<short, All>::value, Join<All, List<>, All>::type::size);
    static_assert(std::is_same_v<Map<std::add_const_t, List<int, char &>>::type, List<const int, char &>>);
}
