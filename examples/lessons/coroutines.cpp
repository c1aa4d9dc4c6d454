// A coroutine keeps its variables in a frame on the heap, so that it can return and later go on.
// flags: -std=c++20
// show: layout count_to
// show: lower --no-unwinding --only _Z8count_toi
// show: lower --no-unwinding --only count_to__run
#include <coroutine>
#include <iostream>

struct Counter {
    struct promise_type {
        int current;
        promise_type() = default;
        Counter get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
        std::suspend_always initial_suspend() { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        std::suspend_always yield_value(int value) {
            current = value;
            return {};
        }
        void return_void() {}
        void unhandled_exception() {}
    };
    std::coroutine_handle<promise_type> handle;
};

Counter count_to(int last) {
    for (int i = 1; i <= last; ++i) co_yield i;
}

int main() {
    auto handle = count_to(3).handle;
    for (handle.resume(); !handle.done(); handle.resume()) std::cout << handle.promise().current << '\n';
    handle.destroy();
}
