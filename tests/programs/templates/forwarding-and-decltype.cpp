// Value categories through forwarding references, `decltype`, `auto` and ref-qualifiers.
#include <cstdio>
#include <initializer_list>
#include <type_traits>
#include <utility>

template <class T> void show() {
    using Bare = std::remove_reference_t<T>;
    std::printf("%s%s%s ", std::is_const_v<Bare> ? "const-" : "", std::is_array_v<Bare> ? "array" : std::is_pointer_v<Bare> ? "pointer" : std::is_function_v<Bare> ? "function" : "value",
                std::is_lvalue_reference_v<T> ? "&" : std::is_rvalue_reference_v<T> ? "&&" : "");
}
template <class... Ts> void line() { (show<Ts>(), ...); std::puts(""); }
template <class... Ts> void forwarded(Ts &&...) { line<Ts &&...>(); }
template <class... Ts> void copied(Ts...) { line<Ts...>(); }
template <class... Ts> void referred(Ts &...) { line<Ts...>(); }

struct Holder {
    int item = 0;
    int &link = item;
    const char *get() & { return "lvalue"; }
    const char *get() const & { return "const lvalue"; }
    const char *get() && { return "rvalue"; }
    template <class Self> static auto &&item_of(Self &&self) { return std::forward<Self>(self).item; }
};
int global;
decltype(auto) plain() { return global; }
decltype(auto) parenthesized() { return (global); }
auto *address() { return &global; }
template <class F, class... Args> auto call(F &&f, Args &&...args) noexcept(noexcept(f(args...))) -> decltype(f(args...)) { return f(args...); }
void quiet() noexcept {}

int main() {
    int n = 0, array[2] = {};
    const int fixed = 0;
    forwarded(n, fixed, 1, std::move(fixed), array, "text", plain);
    copied(n, fixed, array, "text", plain);
    referred(n, fixed, array, plain);
    Holder holder;
    const Holder &view = holder;
    line<decltype(view.item), decltype((view.item)), decltype((view.link)), decltype((Holder().item)), decltype(Holder::item)>();
    line<decltype(n++), decltype(++n), decltype(n, fixed), decltype(n ? n : fixed), decltype(n ? n : 1), decltype(std::move(array)[0])>();
    line<decltype(plain()), decltype(parenthesized()), decltype(address()), decltype(Holder::item_of(view)), decltype(Holder::item_of(Holder()))>();
    auto a = fixed;
    auto &b = fixed;
    auto &&c = array;
    auto &&d = 1;
    const auto *e = &n, f = 2;
    auto g{3};
    auto h = {1, 2};
    line<decltype(a), decltype(b), decltype(c), decltype(d), decltype(e), decltype(f), decltype(g), decltype(*h.begin())>();
    [=] { line<decltype(n), decltype((n))>(); (void)n; }();
    std::printf("%s, %s, %s, %s\n", holder.get(), view.get(), Holder().get(), std::move(view).get());
    call(parenthesized) = 4;
    std::printf("%d %d %d\n", global, noexcept(call(quiet)), noexcept(call(plain)));
}
