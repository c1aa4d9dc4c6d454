// What the utilities accept, refuse and promise, where a program can ask.
// flags: -std=c++17
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <system_error>
#include <tuple>
#include <unordered_set>
#include <variant>

using namespace std;

struct Base {};
struct Derived : Base {};
struct Drop {
    void operator()(Base*) const {}
};
struct Loud {
    Loud(int) {}
    bool operator!() const { return false; }
};

struct Narrow : allocator<int> {
    using size_type = unsigned short;
};
struct Handles {
    using value_type = char;
    using pointer = shared_ptr<char>;
};
static_assert(is_same_v<allocator_traits<Narrow>::size_type, unsigned short>);
static_assert(is_same_v<allocator_traits<Handles>::const_void_pointer, shared_ptr<const void>>);
static_assert(is_same_v<allocator_traits<Handles>::size_type, size_t>);

static_assert(tuple_size_v<volatile tuple<int, int>> == 2 && variant_size_v<const volatile variant<int>> == 1);
static_assert(is_same_v<tuple_element_t<0, volatile pair<int, char>>, volatile int>);
static_assert(is_same_v<variant_alternative_t<0, const volatile variant<int>>, const volatile int>);

static_assert(is_default_constructible_v<hash<optional<int>>> && !is_default_constructible_v<hash<optional<Base>>>);
static_assert(!is_default_constructible_v<hash<variant<int, Base>>>);
static_assert(is_same_v<hash<shared_ptr<int>>::argument_type, shared_ptr<int>>);

static_assert(is_constructible_v<unique_ptr<Base>, Derived*> && !is_constructible_v<unique_ptr<Base[]>, Derived*>);
static_assert(is_constructible_v<unique_ptr<const Base[]>, Base*>);
static_assert(!is_default_constructible_v<unique_ptr<Base, void (*)(Base*)>>);
static_assert(!is_constructible_v<unique_ptr<Base, Drop&>, Base*>);
static_assert(!is_constructible_v<unique_ptr<Base, const Drop&>, unique_ptr<Base, Drop>>);

static_assert(is_nothrow_invocable_r_v<long, int (*)() noexcept> && !is_nothrow_invocable_r_v<Loud, int (*)() noexcept>);
static_assert(!is_nothrow_invocable_v<decltype(not_fn((Loud(*)() noexcept) nullptr))>);
static_assert(is_nothrow_default_constructible_v<tuple<int>>);
static_assert(is_same_v<decltype(-chrono::duration<int, ratio<2, 2>>()), chrono::duration<int>>);

bool out_of_memory;
void* operator new(size_t size) { return out_of_memory ? throw bad_alloc() : malloc(size); }
void operator delete(void* block) noexcept { free(block); }

int main() {
    unordered_set<error_code> codes{make_error_code(errc::io_error), make_error_code(errc::io_error), error_code()};
    printf("%zu codes\n", codes.size());

    list<int> shorter{1, 2}, longer{1, 2, 3};
    int comparisons = 0;
    is_permutation(shorter.begin(), shorter.end(), longer.begin(), longer.end(),
                   [&](int a, int b) { return ++comparisons, a == b; });
    printf("%d comparisons\n", comparisons);

    out_of_memory = true;
    try {
        shared_ptr<void> guard(nullptr, [](void*) { puts("released"); });
    } catch (const bad_alloc&) {
        puts("no memory");
    }
}
