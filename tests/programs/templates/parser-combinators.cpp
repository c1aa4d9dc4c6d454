// Parser combinators that run both in the compiler and in the program.
#include <cstdio>
#include <optional>
#include <string_view>
#include <type_traits>
#include <utility>

template <class T> using Result = std::optional<std::pair<T, std::string_view>>;
template <class P> using Parsed = typename std::invoke_result_t<P, std::string_view>::value_type::first_type;

constexpr auto one_of(std::string_view letters) {
    return [=](std::string_view text) -> Result<char> {
        if (text.empty() || letters.find(text[0]) == letters.npos) return std::nullopt;
        return std::pair{text[0], text.substr(1)};
    };
}
template <class F, class... Done> constexpr auto finish(std::string_view text, F f, Done... done) { return Result<decltype(f(done...))>({f(done...), text}); }
template <class F, class A, class B> constexpr auto both(A a, B b, F f) {
    return [=](std::string_view text) -> Result<std::invoke_result_t<F, Parsed<A>, Parsed<B>>> {
        if (auto first = a(text))
            if (auto second = b(first->second)) return finish(second->second, f, first->first, second->first);
        return {};
    };
}
template <class A, class B> constexpr auto either(A a, B b) {
    return [=](std::string_view text) { auto first = a(text); return first ? first : b(text); };
}
template <class First, class More, class F> constexpr auto chain(First first, More more, F combine) {
    return [=](std::string_view text) -> Result<int> {
        auto start = first(text);
        if (!start) return {};
        int value = start->first;
        for (text = start->second; auto next = more(text); text = next->second) value = combine(value, next->first);
        return std::pair(value, text);
    };
}

constexpr auto nothing = [](std::string_view text) { return Result<int>({0, text}); };
constexpr auto left = [](auto a, auto) { return a; };
constexpr auto right = [](auto, auto b) { return b; };
constexpr auto digit = both(one_of("0123456789"), nothing, [](char c, int) { return c - '0'; });
constexpr auto number = chain(digit, digit, [](int a, int b) { return a * 10 + b; });
template <class P> constexpr auto level(P operand, std::string_view operators) {
    auto step = both(one_of(operators), operand, [](char op, int n) { return std::pair(op, n); });
    return chain(operand, step, [](int a, auto next) {
        switch (auto [op, b] = next; op) {
        case '+': return a + b;
        case '-': return a - b;
        case '*': return a * b;
        default: return a / b;
        }
    });
}
constexpr Result<int> expression(std::string_view text) {
    auto group = both(both(one_of("("), expression, right), one_of(")"), left);
    return level(level(either(number, group), "*/"), "+-")(text);
}

int main() {
    static_assert(expression("2*(3+4)-10/5")->first == 12 && !expression("+"));
    for (std::string_view text : {"12+30", "(1+2)*(3+4)!", "(1"})
        if (auto result = expression(text)) std::printf("%d, %zu left\n", result->first, result->second.size());
        else std::puts("no parse");
}
