// Lambdas that are templates: recursion, currying, packs, conversion to pointers and nested captures.
#include <cstdio>
#include <type_traits>
#include <utility>

template <class F> struct Fix {
    F body;
    template <class... Args> decltype(auto) operator()(Args &&...args) const { return body(*this, std::forward<Args>(args)...); }
};
template <class F> Fix<F> fix(F body) { return {body}; }

template <class F> auto curry(F f) {
    if constexpr (std::is_invocable_v<F>) return f();
    else return [f](auto x) { return curry([f, x](auto... rest) -> decltype(f(x, rest...)) { return f(x, rest...); }); };
}
template <class F, class... Fs> auto compose(F f, Fs... fs) {
    if constexpr (sizeof...(fs) == 0) return f;
    else return [=](auto x) { return f(compose(fs...)(x)); };
}
auto list = [](auto... items) { return [=](auto visit) { return visit(items...); }; };
auto length = [](auto items) { return items([](auto... all) { return sizeof...(all); }); };

struct Account {
    int balance = 5;
    int fee(int n) const { return n / 10; }
    auto charger() { return [this](auto amount) { return balance -= amount + fee(amount); }; }
    auto snapshot() const { return [*this](auto... extra) { return (balance + ... + extra); }; }
};

template <class... Ts> void each_in_own_lambda(Ts... xs) {
    int sums[] = {[&] { return int(xs) * 2; }()...};
    for (int sum : sums) std::printf("%d ", sum);
    std::puts("");
}

int main() {
    auto gcd = fix([](auto self, int a, int b) -> int { return b ? self(b, a % b) : a; });
    auto factorial = [](auto &self, auto n) -> decltype(n) { return n ? n * self(self, n - 1) : 1; };
    std::printf("%d %ld\n", gcd(84, 36), factorial(factorial, 15L));
    std::printf("%d\n", curry([](int a, int b, int c) { return a * 100 + b * 10 + c; })(1)(2)(3));
    std::printf("%g\n", compose([](auto x) { return x / 2.0; }, [](int x) { return x + 1; }, [](auto x) { return x * x; })(4));
    std::printf("%zu %zu\n", length(list(1, "a", 2.0)), length(list()));

    int (*as_int)(int) = [](auto x) { return x + x; };
    auto identity = [](auto &&x) -> decltype(auto) { return std::forward<decltype(x)>(x); };
    int target = 1;
    identity(target) = as_int(21);
    constexpr int scale = 3;
    auto outer = [&target, step = 1](auto a) mutable { return [&, a](auto b) { return target += a * b * scale + step++; }; };
    outer(2)(5);
    std::printf("%d\n", outer(1)(1));

    Account account;
    auto before = account.snapshot();
    account.charger()(20);
    std::printf("%d %d %zu\n", account.balance, before(1, 2), sizeof before);
    auto count_calls = [](auto) { static int calls; return ++calls; };
    count_calls(1), count_calls(2);
    std::printf("%d %d\n", count_calls(3), count_calls('x'));
    each_in_own_lambda(1, 2.5, 'a');
}
