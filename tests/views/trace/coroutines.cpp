// flags: -std=c++20
// show: run --trace=count
#include <coroutine>

struct Counter {
    struct promise_type {
        int value;
        Counter get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
        std::suspend_always initial_suspend() { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        std::suspend_always yield_value(int yielded) { value = yielded; return {}; }
        void return_void() {}
        void unhandled_exception() {}
    };
    std::coroutine_handle<promise_type> handle;
};

Counter count(int limit) {
    for (int i = 0; i < limit; ++i)
        co_yield i * 10;
}

int main() {
    Counter counter = count(2);
    while (!counter.handle.done())
        counter.handle.resume();
    counter.handle.destroy();
    count(5).handle.destroy();
}
