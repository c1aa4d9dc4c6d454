#include <coroutine>
#include <iostream>

struct Numbers {
    struct promise_type {
        int current = 0;
        Numbers get_return_object() { return {Handle::from_promise(*this)}; }
        std::suspend_always initial_suspend() { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        std::suspend_always yield_value(int value) { current = value; return {}; }
        void return_void() {}
        void unhandled_exception() {}
    };
    using Handle = std::coroutine_handle<promise_type>;
    Handle handle;
    ~Numbers() { handle.destroy(); }
    int next() {
        handle.resume();
        return handle.promise().current;
    }
};

Numbers squares(int count) {
    for (int i = 1; i <= count; ++i)
        co_yield i * i;
}

int main() {
    Numbers numbers = squares(3);
    for (int i = 0; i < 2; ++i) {
        int square = numbers.next();
        std::cout << square << '\n';
    }
}
