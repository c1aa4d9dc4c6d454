// flags: -std=c++20
#include <atomic>
#include <bit>
#include <deque>
#include <forward_list>
#include <functional>
#include <iostream>
#include <iterator>
#include <list>
#include <map>
#include <memory>
#include <numbers>
#include <optional>
#include <source_location>
#include <span>
#include <thread>
#include <vector>

namespace rg = std::ranges;

template <class I> void describe() {
    std::cout << std::input_or_output_iterator<I> << std::input_iterator<I> << std::forward_iterator<I>
              << std::bidirectional_iterator<I> << std::random_access_iterator<I> << std::contiguous_iterator<I>
              << std::sized_sentinel_for<I, I> << std::output_iterator<I, int> << std::sortable<I> << ' ';
}
template <class R> void describe_range() {
    describe<rg::iterator_t<R>>();
    std::cout << std::input_iterator<std::move_iterator<rg::iterator_t<R>>>;
    if constexpr (rg::bidirectional_range<R>) describe<decltype(rg::rbegin(std::declval<R&>()))>();
    std::cout << rg::sized_range<R> << rg::view<R> << rg::borrowed_range<R> << rg::viewable_range<R> << '\n';
}

// It has none of the five types that C++17 asks for.
struct Countdown {
    using value_type = int;
    int left;
    const int& operator*() const { return left; }
    Countdown& operator++() { return --left, *this; }
    Countdown operator++(int) { return {left--}; }
    long operator-(Countdown other) const { return other.left - left; }
    bool operator==(const Countdown&) const = default;
};

template <class T> void regularity() {
    std::cout << std::movable<T> << std::copyable<T> << std::regular<T> << std::totally_ordered<T> << std::three_way_comparable<T> << ' ';
}

struct Base {};
struct Derived : Base {};
static_assert(std::same_as<std::common_reference_t<Derived&, const Base&>, const Base&>);
static_assert(std::same_as<std::common_reference_t<int&&, const int&>, const int&>);
static_assert(std::same_as<std::common_reference_t<int&, long, char>, long>);
static_assert(std::same_as<std::iterator_traits<Countdown>::iterator_category, std::forward_iterator_tag>);
static_assert(std::is_nothrow_convertible_v<int, long> && !std::is_nothrow_convertible_v<const char*, std::string>);

int main() {
    describe_range<std::vector<int>>();
    describe_range<const std::vector<int>&>();
    describe_range<std::vector<bool>>();
    describe_range<std::deque<int>>();
    describe_range<std::list<int>>();
    describe_range<std::forward_list<int>>();
    describe_range<std::map<int, int>>();
    describe_range<std::span<int>>();
    describe_range<std::string_view>();
    describe_range<int (&)[2]>();
    describe<Countdown>();
    describe<std::back_insert_iterator<std::vector<int>>>();
    describe<std::ostream_iterator<int>>();
    describe<std::istream_iterator<int>>();
    regularity<std::unique_ptr<int>>();
    regularity<std::optional<Base>>();
    regularity<std::pair<int, std::string>>();
    regularity<std::function<void()>>();
    std::cout << std::vector<int>(Countdown{3}, Countdown{0}).size() << '\n';

    std::list numbers{1, 2, 3};
    auto position = numbers.begin();
    std::cout << rg::advance(position, 5, numbers.end()) << *rg::prev(position, 2) << rg::distance(numbers) << rg::ssize(numbers) << '\n';

    std::cout << std::countl_zero<unsigned char>(5) << std::bit_ceil(5u) << std::popcount(~0ul) << ' ' << std::rotr(1u, 1) << ' '
              << std::bit_cast<unsigned>(std::numbers::pi_v<float>) << ' ' << std::source_location::current().line() << '\n';
    std::cout << std::bind_front(std::minus<>(), 9)(2) << '\n';

    std::atomic<int> word;
    std::atomic<double> total;
    std::atomic_flag is_done;
    std::thread worker([&] {
        word.wait(0);
        total += word.load(std::memory_order::acquire) / 2.0;
        is_done.test_and_set();
        is_done.notify_all();
    });
    word = 3;
    word.notify_one();
    is_done.wait(false);
    std::cout << total << '\n';
    worker.join();
}
