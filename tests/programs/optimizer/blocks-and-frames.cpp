// flags: -std=c++20
// Blocks and coroutine frames that may leave the heap, beside those that must stay there.
#include <coroutine>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <vector>

volatile int three = 3;

struct Noisy {
    int id;
    ~Noisy() { std::printf("~%d ", id); }
};

struct Numbers {
    struct promise_type {
        int value = 0;
        Numbers get_return_object() { return Numbers{Handle::from_promise(*this)}; }
        std::suspend_always initial_suspend() noexcept { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        std::suspend_always yield_value(int given) { return value = given, std::suspend_always(); }
        void return_void() {}
        void unhandled_exception() { throw; }
    };
    using Handle = std::coroutine_handle<promise_type>;
    explicit Numbers(Handle handle) : handle(handle) {}
    Numbers(Numbers&& other) : handle(other.handle) { other.handle = nullptr; }
    ~Numbers() {
        if (handle) handle.destroy();
    }
    bool next() { return handle.resume(), !handle.done(); }
    int value() const { return handle.promise().value; }
    Handle handle;
};

Numbers squares(int count) {
    for (int i = 0; i < count; ++i) co_yield i * i;
}

Numbers guarded(int id) {
    Noisy noisy{id};
    co_yield 1;
    if (id == 3) throw id;
    co_yield 2;
}

Numbers doubled(Numbers source) {
    while (source.next()) co_yield 2 * source.value();
}

int sum(Numbers&& numbers, int most) {
    int total = 0;
    while (most-- > 0 && numbers.next()) total += numbers.value();
    return total;
}

struct Link {
    int value;
    Link* next;
};

__attribute__((noinline)) void raise(Link* link) { ++link->value; }
__attribute__((noinline)) void dispose(Link* link) { delete link; }

int blocks(int count) {
    int total = 0;
    Link* kept = nullptr;
    for (int i = 0; i < count; ++i) {
        auto lent = std::make_unique<Link>(Link{i, nullptr});
        raise(lent.get());
        Link* freed = new Link{lent->value, nullptr};
        kept = new Link{freed->value, kept};
        dispose(freed);
        std::vector<int> few{i, 1, 2};
        char* bytes = new char[5]{1, 2, 3, 4, 5};
        total += few[count - 1] + bytes[i];
        delete[] bytes;
    }
    while (Link* link = kept) total = total * 10 + link->value, kept = link->next, delete link;
    return total;
}

int main() {
    int total = 0;
    for (int count = 0; count < 2 * three; ++count) {
        Numbers numbers = squares(count);
        while (numbers.next()) total += numbers.value();
    }
    std::printf("%d %d %d\n", total, sum(doubled(squares(three + 1)), 9), blocks(three));
    for (int most = 0; most <= three; ++most) std::printf("%d\n", sum(guarded(most + 10), most));
    try {
        sum(guarded(three), 9);
    } catch (int id) {
        std::printf("caught %d\n", id);
    }
    std::vector<Numbers> all;
    for (int count = 2; count <= three + 1; ++count) all.push_back(squares(count));
    for (Numbers& numbers : all) std::printf("%d\n", sum(std::move(numbers), 9));
}
