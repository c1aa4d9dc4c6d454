// flags: -std=c++20
#include <coroutine>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <utility>

struct Loud {
    int id;
    Loud(int id) : id(id) { std::printf("+%d ", id); }
    Loud(const Loud &other) : id(other.id + 100) { std::printf("copy%d ", id); }
    Loud(Loud &&other) : id(other.id + 1000) { std::printf("move%d ", id); }
    ~Loud() { std::printf("-%d ", id); }
};

bool is_out_of_memory = false;

struct Steps {
    struct promise_type {
        Loud loud{7};
        int value = 0;
        static void *operator new(std::size_t size) noexcept { return is_out_of_memory ? nullptr : std::malloc(size); }
        static void operator delete(void *frame, std::size_t) { std::printf("freed "), std::free(frame); }
        static Steps get_return_object_on_allocation_failure() { return Steps(nullptr); }
        Steps get_return_object() { return Steps(std::coroutine_handle<promise_type>::from_promise(*this)); }
        std::suspend_always initial_suspend() { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        std::suspend_always yield_value(int next) { return value = next, std::suspend_always(); }
        void return_void() { std::printf("end "); }
        void unhandled_exception() { throw; }
    };
    explicit Steps(std::coroutine_handle<promise_type> handle) : handle(handle) {}
    Steps(Steps &&) = delete;
    ~Steps() {
        if (handle) handle.destroy();
        std::puts("");
    }
    void take(int count) {
        for (; count > 0 && (handle.resume(), !handle.done()); count--) std::printf("<%d> ", handle.promise().value);
    }
    std::coroutine_handle<promise_type> handle;
};

struct Pause {
    int answer;
    bool stays;
    bool await_ready() const { return false; }
    bool await_suspend(std::coroutine_handle<>) const { return stays; }
    int await_resume() const { return answer; }
};
struct Ticket { int number; };
Pause operator co_await(Ticket ticket) { return {ticket.number, false}; }

int sum(const Loud &left, int right) { return left.id + right; }

Steps scopes(Loud parameter, const int &outer) {
    Loud first(1);
    int table[4] = {1, 2, 3};
    char text[8] = "abc";
    for (int i = 0; i < 3; co_yield -i, i++) {
        if (i == 1) continue;
        Loud inner(10 + i);
        co_yield table[i] + text[i] + outer + parameter.id;
    }
}

Steps expressions(bool choice) {
    int total = 5;
    total += co_await Pause{2, true};
    co_yield total;
    int chosen = choice && co_await Ticket{3} == 3 ? co_await Pause{40, true} : -1;
    co_yield chosen;
    int second = co_await Ticket{2};
    co_yield sum(Loud(20), second);
    do co_yield total--;
    while (co_await Ticket{total} > 5);
    switch (co_await Ticket{1}) {
    case 1: co_yield 1;
    default: co_return;
    }
}

Steps failing() {
    Loud outer(2);
    try {
        Loud inner(3);
        co_yield 1;
        throw 8;
    } catch (int caught) {
        std::printf("caught%d ", caught);
    }
    throw 9;
}

struct Counter {
    int start;
    Steps count() const {
        for (int next = start;; next++) co_yield next;
    }
};

// It starts at once, frees itself, and makes its result only when control is back.
struct Eager {
    struct Ticket {};
    struct promise_type {
        promise_type(int &seen, int step) { seen += step; }
        Ticket get_return_object() { return {}; }
        std::suspend_never initial_suspend() { return {}; }
        std::suspend_never final_suspend() noexcept { return {}; }
        Pause await_transform(int answer) { return {answer, false}; }
        void return_value(Loud loud) { std::printf("got%d ", loud.id); }
        void unhandled_exception() {}
    };
    Eager(Ticket) { std::puts("converted"); }
};

Eager eager(int &seen, int step) {
    Loud local(co_await step + seen);
    co_return local;
}

int main() {
    int outer = 50;
    for (int count : {0, 1, 2, 99}) scopes(Loud(4), outer).take(count);
    expressions(true).take(99);
    expressions(false).take(3);
    try {
        Steps steps = failing();
        try {
            steps.take(99);
        } catch (int) {
            std::printf("done=%d ", steps.handle.done());
            throw;
        }
    } catch (int) {
    }
    Counter{30}.count().take(2);
    auto twice = [outer]<class T>(T factor) -> Steps { co_yield outer * factor; };
    twice(2).take(5);
    eager(outer, 3);
    is_out_of_memory = true;
    std::printf("%d", bool(failing().handle));
}
