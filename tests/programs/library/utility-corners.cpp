// Less common uses of the utilities, each of which the standard promises.
// flags: -w
#include <algorithm>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <variant>

#if !defined(__cpp_lib_optional) || !defined(__cpp_lib_make_unique) || defined(__cpp_lib_any)
#error A header defines its own feature macros.
#endif

struct Loud {
    Loud(int) { std::cout << "made "; }
    Loud(const Loud&) { std::cout << "copied "; }
    Loud& operator=(int) { return std::cout << "assigned ", *this; }
};
struct Pinned {
    Pinned(Pinned&&) = delete;
};
struct Counter {
    int calls = 0;
    int operator()(int step) { return calls += step; }
};
struct Callback : std::function<int(int)> {
    using function::function;
};

static_assert(std::is_trivially_destructible_v<std::optional<Pinned>>);
static_assert(!std::is_constructible_v<std::variant<int>, std::in_place_index_t<0>, int*>);
static_assert(std::is_same_v<std::add_pointer_t<void() const>, std::decay_t<void() const>>);
static_assert(std::is_same_v<decltype(std::get<0>(std::declval<const std::tuple<int>>())), const int&&>);
static_assert(!std::is_swappable_v<Pinned[2]>);

int main() {
    using std::placeholders::_1;
    std::optional<std::string> repeated(std::in_place, 3, 'a');
    std::optional<Loud> loud;
    loud = std::optional(1), loud = std::optional(2);
    std::cout << *repeated << ' ' << std::bind(std::negate<>(), std::bind(Counter(), _1))(4) << '\n';

    Callback callback(Counter{}), copy(callback);
    std::cout << callback(1) << copy(2) << std::not_fn(Counter())(0) << '\n';

    std::string text = "needle in a haystack", wanted = "hay";
    std::boyer_moore_searcher searcher(wanted.begin(), wanted.end());
    std::cout << std::search(text.begin(), text.end(), searcher) - text.begin() << ' ' << text.crend() - text.rbegin();
    std::set descending(wanted.begin(), wanted.end(), std::greater<char>());
    std::cout << ' ' << *descending.begin() << '\n';

    std::unique_ptr<int> owner = std::auto_ptr<int>(new int(5));
    std::shared_ptr<int> shared, expected;
    std::cout << std::atomic_compare_exchange_strong(&shared, &expected, std::shared_ptr<int>(std::move(owner)));
    auto [buffer, count] = std::get_temporary_buffer<std::string>(1);
    *std::raw_storage_iterator<std::string*, std::string>(buffer) = "raw";
    std::cout << *std::atomic_load(&shared) << *buffer << count << '\n';
    std::return_temporary_buffer(buffer);

    try {
        rethrow_exception(std::make_exception_ptr(9));
    } catch (int thrown) {
        std::cout << thrown << '\n';
    }
}
