// flags: -std=c++23
// lean only: libstdc++ 12 has the rules of C++20 for ranges::begin and for <=> on pairs
// not g++: GCC 16 takes a deduced span for dependent, and its inplace_merge makes an element const
#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <print>
#include <ranges>
#include <span>
#include <string>
#include <vector>

namespace rg = std::ranges;

// Only its friends can give its bounds, and they take it as const.
struct Digits {
    static constexpr int all[]{4, 2};
    friend const int* begin(const Digits&) { return all; }
    friend const int* end(const Digits&) { return all + 2; }
};

struct Proxy {
    operator const int&() const;
};
static_assert(!std::convertible_to<Proxy, const int&&> && !std::is_convertible_v<Proxy, const int&&>);

template <class T> struct Handle {
    T* target;
};
template <class T> struct std::pointer_traits<Handle<T>> {
    static T* to_address(Handle<T> handle) { return handle.target; }
};
static_assert(std::same_as<std::pointer_traits<std::shared_ptr<int>>::rebind<char>, std::shared_ptr<char>>);

struct Named {
    constexpr Named(int) {}
};
template <class> auto first_two() {
    Named all[] = {1, 2, 3};
    return std::span(all).first<2>().size();
}

constexpr auto spliced_bits() {
    std::vector<bool> bits(3);
    bits.insert_range(bits.cbegin() + 1, std::views::repeat(true, 70));
    return rg::count(bits, true);
}
static_assert(spliced_bits() == 70);

int main() {
    Digits digits;
    int seven = 7;
    std::vector merged{1, 4, 2, 3};
    rg::inplace_merge(merged, merged.begin() + 2, [](int& a, int& b) { return a < b; });
    std::println("{} {} {} {}", rg::size(digits), *std::to_address(Handle<int>{&seven}), first_two<void>(), merged);
    std::println("{} {}", std::basic_string{"abcdef", 3}, std::pair(1, 2) < std::pair(1L, 2.5));
}
