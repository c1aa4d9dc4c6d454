// flags: -std=c++20
// A promise may allocate its frames where it likes, so one block can hold one coroutine and then another.
#include <coroutine>
#include <cstdio>
#include <new>

struct Task {
    struct promise_type {
        static void* operator new(std::size_t, void* buffer) { return buffer; }
        static void operator delete(void*) {}
        Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
        std::suspend_always initial_suspend() noexcept { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        void return_void() {}
        void unhandled_exception() {}
    };
    std::coroutine_handle<> handle;
};

Task first(void*) {
    std::puts("first");
    co_return;
}

Task second(void*) {
    std::puts("second");
    co_return;
}

int main() {
    void* buffer = operator new(256);
    Task one = first(buffer);
    one.handle.resume();
    one.handle.destroy();
    Task two = second(buffer);
    two.handle.resume();
    two.handle.destroy();
    operator delete(buffer);
}
