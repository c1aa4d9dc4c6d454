// A variant on a recursive union, visited through a table of function pointers.
#include <cstdio>
#include <new>
#include <type_traits>
#include <utility>

template <std::size_t I> using Index = std::integral_constant<std::size_t, I>;
template <class... Ts> union Storage {};
template <class T, class... Ts> union Storage<T, Ts...> {
    T head;
    Storage<Ts...> tail;
    template <class... Args> Storage(Index<0>, Args &&...args) : head(std::forward<Args>(args)...) {}
    template <std::size_t I, class... Args> Storage(Index<I>, Args &&...args) : tail(Index<I - 1>{}, std::forward<Args>(args)...) {}
    ~Storage() {}
    template <std::size_t I> auto &get() { if constexpr (I == 0) return head; else return tail.template get<I - 1>(); }
};

template <std::size_t I, class T> struct Choice { static Index<I> choose(T); };
template <class, class...> struct Choices;
template <std::size_t... Is, class... Ts> struct Choices<std::index_sequence<Is...>, Ts...> : Choice<Is, Ts>... {
    using Choice<Is, Ts>::choose...;
};

template <class... Ts> class Variant {
    using Indices = std::index_sequence_for<Ts...>;
    Storage<Ts...> storage;
    unsigned char active;
    template <class F, std::size_t... Is> decltype(auto) dispatch(F &f, std::index_sequence<Is...>) {
        using Result = decltype(f(storage.head));
        static constexpr Result (*table[])(F &, Variant &) = {[](F &f, Variant &v) -> Result { return f(v.storage.template get<Is>()); }...};
        return table[active](f, *this);
    }
public:
    template <class U, class I = decltype(Choices<Indices, Ts...>::choose(std::declval<U>()))>
    Variant(U &&value) : storage(I{}, std::forward<U>(value)), active(I::value) {}
    ~Variant() { visit([](auto &value) { using T = std::remove_reference_t<decltype(value)>; value.~T(); }); }
    template <class F> decltype(auto) visit(F f) { return dispatch(f, Indices{}); }
    int index() const { return active; }
};

template <class F, class V, class... Vs> decltype(auto) visit_all(F f, V &first, Vs &...rest) {
    return first.visit([&](auto &value) {
        if constexpr (sizeof...(Vs) == 0) return f(value);
        else return visit_all([&](auto &...others) { return f(value, others...); }, rest...);
    });
}

struct Word {
    const char *text;
    Word(const char *text) : text(text) {}
    ~Word() { std::printf("~%s\n", text); }
};
struct Show {
    void operator()(int n) const { std::printf("int %d\n", n); }
    void operator()(double x) const { std::printf("double %g\n", x); }
    void operator()(const Word &word) const { std::printf("word %s\n", word.text); }
};

int main() {
    using Value = Variant<int, double, Word>;
    Value values[] = {'a', 2.5f, "three"};
    for (Value &value : values) value.visit(Show{});
    std::printf("%zu %d\n", sizeof(Value), values[2].index());
    std::printf("%zu\n", visit_all([](auto &...xs) { return (sizeof xs + ...); }, values[0], values[1], values[2]));
}
