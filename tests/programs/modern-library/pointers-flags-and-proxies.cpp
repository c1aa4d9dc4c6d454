// flags: -std=c++23
#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdio>
#include <format>
#include <memory>
#include <ranges>
#include <type_traits>
#include <vector>

void make(int** result, int value) { *result = value ? new int(value) : nullptr; }
void make_untyped(void** result) { *result = new int(9); }
void double_it(int** both) {
    std::unique_ptr<int> old(*both);
    *both = new int(*old * 2);
}

void output_pointers() {
    auto unique = std::make_unique<int>(1);
    make(std::out_ptr(unique), 5);
    double_it(std::inout_ptr(unique));
    std::printf("%d", *unique);
    make_untyped(std::out_ptr(unique));
    std::printf(" %d", *unique);
    make(std::out_ptr(unique), 0);
    int* plain = nullptr;
    make(std::out_ptr(plain), 3);
    double_it(std::inout_ptr(plain));
    std::printf(" %d %d", bool(unique), *std::unique_ptr<int>(plain));
    std::shared_ptr<int> shared;
    make(std::out_ptr(shared, [](int* object) { std::printf(" frees %d\n", *object), delete object; }), 7);
}

// What a conversion function refers to is not copied for an rvalue reference, so a proxy and its element have a
// reference in common.
struct Point {
    int x;
};
struct Labelled : Point {};
template <class T> struct Proxy {
    operator T&() const;
};
static_assert(!std::is_convertible_v<Proxy<Point>, Point&&> && !std::is_convertible_v<Proxy<Labelled>, const Point&&>);
static_assert(std::is_convertible_v<Proxy<int>, long&&> && std::is_convertible_v<Proxy<Point>, Point>);
static_assert(std::is_same_v<std::common_reference_t<Proxy<Point>&&, const Point&>, const Point&>);

static_assert(std::is_same_v<std::ranges::range_common_reference_t<std::vector<int>>, int&>);
static_assert(std::reference_converts_from_temporary_v<const long&, int&>);

int main() {
    output_pointers();

    std::atomic_flag flag;
    flag.test_and_set();
    std::atomic_flag_notify_all(&flag);
    std::atomic_flag_wait(&flag, false);
    std::atomic_unsigned_lock_free count{2};
    std::printf("%d %u %g\n", std::atomic_flag_test(&flag), unsigned(++count), std::sqrtf(6.25f));

    std::format_parse_context context("{}", 2);
    std::printf("%zu\n", context.next_arg_id());
}
