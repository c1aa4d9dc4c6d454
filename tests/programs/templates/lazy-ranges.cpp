// A pipeline of lazy views, with sentinels, for range-based `for`.
#include <cstdio>
#include <type_traits>
#include <utility>

namespace lazy {
struct End {};
template <class R> using Cursor = decltype(std::declval<R &>().begin());

struct Counting {
    int at;
    Counting begin() const { return *this; }
    End end() const { return {}; }
    int operator*() const { return at; }
    void operator++() { ++at; }
    friend bool operator!=(Counting, End) { return true; }
};
template <class R, class F> struct Mapped {
    R range;
    F f;
    struct Iterator {
        Cursor<R> at;
        F *f;
        decltype(auto) operator*() const { return (*f)(*at); }
        void operator++() { ++at; }
        template <class S> bool operator!=(const S &end) const { return at != end; }
    };
    Iterator begin() { return {range.begin(), &f}; }
    auto end() { return range.end(); }
};
template <class R, class F> struct Filtered {
    R range;
    F keep;
    auto begin() {
        struct Iterator {
            Cursor<R> at;
            Filtered *owner;
            void skip() { while (at != owner->range.end() && !owner->keep(*at)) ++at; }
            auto operator*() const { return *at; }
            void operator++() { ++at, skip(); }
            bool operator!=(End) const { return at != owner->range.end(); }
        } first{range.begin(), this};
        return first.skip(), first;
    }
    End end() { return {}; }
};
template <class R> struct Taken {
    Cursor<R> at;
    int left;
    auto operator*() const -> decltype(*at) { return *at; }
    void operator++() { if (--left) ++at; }
    bool operator!=(End) const { return left; }
};
template <class R> struct Prefix { R range; int count; };
template <class R> Taken<R> begin(Prefix<R> &prefix) { return {prefix.range.begin(), prefix.count}; }
template <class R> End end(Prefix<R> &) { return {}; }

template <class F> struct Stage { F apply; };
template <class F> Stage(F) -> Stage<F>;
template <class R, class F> auto operator|(R &&range, Stage<F> stage) { return stage.apply(std::forward<R>(range)); }
template <template <class, class> class View> constexpr auto adaptor = [](auto f) {
    return Stage{[f](auto range) { return View<decltype(range), std::remove_const_t<decltype(f)>>{range, f}; }};
};
constexpr auto &map = adaptor<Mapped>;
constexpr auto &filter = adaptor<Filtered>;
inline auto take(int count) { return Stage{[=](auto range) { return Prefix<decltype(range)>{range, count}; }}; }
}

int main() {
    using namespace lazy;
    int tests = 0;
    auto is_odd = [&tests](auto n) { return ++tests, n % 2; };
    for (auto [n, half] : Counting{1} | map([](int n) { return n * n; }) | filter(is_odd) | map([](int n) { return std::pair(n, n / 2.0); }) | take(4))
        std::printf("%d:%g ", n, half);
    std::printf("after %d tests\n", tests);
}
